"""Importing: what a file would change in a league, storing it, and taking it back."""
