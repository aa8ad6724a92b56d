"""Working out the role of each column of a sheet: the date, a side, a score and so on.

A sheet has one of three shapes:

    A row per match       Date, Home, Away, Score
    A column per player   Date, Anna, Boris, Vika
    A row per player      Match, Date, Player, Penalties

`samples` finds the header and reads the first rows into columns. `proposing` guesses their roles,
and `layouts` chooses between that guess and the roles that the user gave.

Throughout, a `place` is a column's index from 0, a `label` is the text of its header, `target` is
the penalty total that ends a match, and `known` holds the name keys of the league's players.
"""
