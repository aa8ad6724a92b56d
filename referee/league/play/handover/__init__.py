"""The hand-over: a phone's sheet, merged with the league's. Only `receiving` uses the store."""
