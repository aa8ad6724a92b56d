"""Matches, their lines, and refereeing."""
