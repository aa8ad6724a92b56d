"""The hand-over: a phone's sheet, merged with the league's. `merging` does it without the store."""
