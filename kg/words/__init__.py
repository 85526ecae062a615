"""The verbs and nouns of a corpus that every method works with."""
