"""What people do: start a match, record a deal, rank the players."""
