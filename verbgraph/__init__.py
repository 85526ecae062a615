"""Turn a corpus into a knowledge graph of verbs in Neo4j.

import verbgraph

verbgraph.build("corpus/", lang="hr")
for page in verbgraph.verb("kupiti"):
    print(page.edges)
"""

from pathlib import Path as _Path

import lazy_loader

# The wheel holds kg/, loaders/, queries/ and exports/ inside this package. In a clone they lie
# beside it, and this makes them importable under the same names, such as `verbgraph.kg`.
if not _Path(__file__).with_name("kg").is_dir():
    __path__.append(str(_Path(__file__).parents[1]))

# `__init__.pyi` lists the public names. Each one's module is imported on first use, because a
# lookup must not wait for Polars and SciPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
