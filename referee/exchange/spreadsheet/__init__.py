"""A club's results as rows and columns."""
