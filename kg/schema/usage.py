"""Collocations: the words that a verb goes with."""

SLOTS = ("subject", "object", "indirect", "prepositional", "infinitive", "clause", "adverb")
SAMPLED_USES = 5_000  # of each verb, in a concordance
