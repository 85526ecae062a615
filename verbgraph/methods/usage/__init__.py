"""How each verb is used: collocations and a concordance."""
