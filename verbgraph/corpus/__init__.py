"""Getting a corpus, and reading it once for all steps. Start at `count.py`."""
