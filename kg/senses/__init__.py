"""Grouping a verb's uses into headwords and senses. Start at `induction.py`."""
