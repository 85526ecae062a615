"""A release in memory: its description, its tables and its curators' decisions."""
