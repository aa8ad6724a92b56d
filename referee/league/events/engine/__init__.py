"""Pairing and placing, as pure functions. Entrants are numbers: their seeds, from 0."""
