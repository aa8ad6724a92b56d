"""Heavy work in a child process, away from the tables. A job imports little, to start quickly."""
