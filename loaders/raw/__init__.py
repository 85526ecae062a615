"""Plain text and JSONL: cut into passages, and parsed by spaCy into CoNLL-U."""
