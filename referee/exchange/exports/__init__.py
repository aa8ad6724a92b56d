"""Exporting a league, a match or an event."""
