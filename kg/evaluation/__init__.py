"""Measuring verb relations against labelled pairs (section 5). `--help` reads these defaults."""

UNRELATED = "none"
PARTNERS = "aspect-partners"
SIMILAR_FROM_SCORE = 6.0  # on SimVerb's scale, from 0 to 10
SAMPLE_SIZE = 300
PATTERNS_PER_RELATION = 10
