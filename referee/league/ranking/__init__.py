"""Results, standings, ratings, seasons and evenings."""
