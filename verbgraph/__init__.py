"""Turn a corpus into a knowledge graph of verbs in Neo4j.

import verbgraph

verbgraph.build("corpus/", lang="hr")
for page in verbgraph.verb("kupiti"):
    print(page.edges)
"""

import lazy_loader

# `__init__.pyi` lists the public names. Each one's module is imported on first use, because a
# lookup must not wait for Polars and SciPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
