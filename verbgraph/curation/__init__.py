"""Curators' decisions, the journal that keeps them, and the review queue."""
