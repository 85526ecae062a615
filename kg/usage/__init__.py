"""How verbs are used: the table of uses, and the sketches and concordance that are made of it.

`arguments` reads each use from the tree, `counts` keeps that for every shard, and `uses` hands it
to the steps of a build. `collocations` and `concordance` are what the step `usage` makes of it.
"""
