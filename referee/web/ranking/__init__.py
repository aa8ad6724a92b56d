"""Screens for standings, players, past matches and seasons."""
