"""Event extraction outside a build: annotating texts, and training and scoring models."""
