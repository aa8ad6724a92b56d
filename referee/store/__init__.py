"""Models, transactions and migrations."""
