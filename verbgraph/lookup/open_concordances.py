"""Concordances that remember their last verbs, as a user pages, sorts and compares the same few."""

from functools import lru_cache
from pathlib import Path

from verbgraph.kg.senses.concordance import HeadwordConcordance, Headwords

_CONCORDANCES, _VERBS_IN_EACH = 4, 12
_REMEMBERED = ("uses", "counts", "sketch", "verb_in_parts", "frequencies")

_Frozen = tuple[tuple[str, str, tuple[str, ...]], ...]


def open_concordance(folder: Path, headwords: Headwords) -> HeadwordConcordance:
    stats = (file.stat() for file in folder.iterdir())
    # A rebuild puts new files in the same place.
    stamp = frozenset((stat.st_ino, stat.st_mtime_ns, stat.st_size) for stat in stats)
    frozen = tuple((name, verb, tuple(senses)) for name, (verb, senses) in headwords.items())
    return _opened(folder, stamp, frozen)


@lru_cache(_CONCORDANCES)
def _opened(folder: Path, _stamp: object, headwords: _Frozen) -> HeadwordConcordance:
    concordance = HeadwordConcordance(folder, {name: (verb, n) for name, verb, n in headwords})
    for method in _REMEMBERED:
        setattr(concordance, method, lru_cache(_VERBS_IN_EACH)(getattr(concordance, method)))
    return concordance
