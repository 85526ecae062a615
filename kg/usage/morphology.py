"""The features of a word that its slot depends on, from its tag and its morphology."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

import polars as pl

# A pattern of tags with a feature that they imply, such as ("V?n*", "VerbForm=Inf").
TagFeatures = tuple[tuple[str, str], ...]

_FEATURES = ("Case", "VerbForm", "Voice", "Reflex", "Poss", "PronType", "Marker")
# Mate writes a case without its name: acc|sg|fem.
_BARE_CASE = re.compile(r"\b(nom|gen|dat|acc)\b")
_WANTED = re.compile(rf"(?:^|[| ])({'|'.join(_FEATURES)})=([^| ]*)", re.IGNORECASE)


def with_morphology(words: pl.DataFrame, implied: TagFeatures) -> pl.DataFrame:
    """Add a column for each of `_FEATURES`, which is empty where a word has none."""
    analyses = words["tag"].hash(1) ^ words["features"].hash(2)
    distinct = words.select("tag", "features", analysis=analyses)[analyses.arg_unique()]
    values = [_values(*pair, implied) for pair in distinct[:, :2].iter_rows()]
    table = pl.DataFrame(values, dict.fromkeys(_FEATURES, pl.String), orient="row")
    rows = analyses.replace_strict(
        distinct["analysis"], pl.int_range(len(distinct), eager=True), return_dtype=pl.UInt32
    )
    return words.hstack(table.cast(pl.Categorical)[rows])


@lru_cache(1 << 15)
def _values(tag: str, features: str, implied: TagFeatures) -> tuple[str, ...]:
    """What the corpus states counts for more than what its tag implies."""
    cases = (f"Case={case}" for case in _BARE_CASE.findall(features))
    pairs = _WANTED.findall("|".join((*_implied_by(tag, implied), *cases, features)))
    found = {name.lower(): value for name, value in pairs}
    found["case"] = found.get("case", "").capitalize()
    return tuple(found.get(name.lower(), "") for name in _FEATURES)


@lru_cache(1 << 12)
def _implied_by(tag: str, implied: TagFeatures) -> tuple[str, ...]:
    return tuple(feature for pattern, feature in implied if fnmatchcase(tag, pattern))
