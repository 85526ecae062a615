"""The senses of verbs."""
