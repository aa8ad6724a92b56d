"""Screens for getting in and for running a league."""
