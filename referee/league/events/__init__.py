"""Club nights: who plays whom."""
