"""Plain text, JSONL and TEI: cleaned, cut into passages, and parsed by spaCy into CoNLL-U."""
