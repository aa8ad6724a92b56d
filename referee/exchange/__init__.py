"""Files in and out of a league: spreadsheets, the archive, and a phone's matches."""
