"""Leagues, their keys, their players and their history."""
