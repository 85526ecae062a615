"""Timings beside peers, and quality against labelled pairs. See docs/performance.md."""
