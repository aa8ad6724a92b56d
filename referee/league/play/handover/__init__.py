"""The hand-over: a phone sends its sheet, and the server merges it with the one that it has.

`bodies` checks the JSON, `receiving` finds the match and stores the result, and `merging` works out
that result without touching the database. docs/handover.md numbers the rules of the merge.
"""
