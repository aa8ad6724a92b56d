"""Screens for a match and for the referee."""
