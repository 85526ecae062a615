"""Measuring a resource's verb relations, and learning patterns, from labelled pairs."""
