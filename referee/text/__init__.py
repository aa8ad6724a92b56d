"""Languages, refusals, and the words for cards, verdicts and miscounts."""
