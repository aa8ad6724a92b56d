"""Screens for club nights."""
