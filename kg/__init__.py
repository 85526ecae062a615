"""The knowledge graph: its schema, language packs, methods and store."""
