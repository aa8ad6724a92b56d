"""Spreadsheets, the league archive, and backups."""
