"""Outside formats in."""
