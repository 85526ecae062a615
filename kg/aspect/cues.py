"""The nine aspectual features of section 3.1."""

import polars as pl

from verbgraph.kg.lang.aspect import Cues
from verbgraph.kg.usage.uses import UseTables

CUE = "cue"
CUE_NAMES = (
    *("imperative", "stop", "convince", "duration", "time-unit", "since"),
    *("carefully", "deliberately", "almost"),
)


def find_cues(found: UseTables, cues: Cues) -> pl.DataFrame:
    """Return `id, verb, cue` for each feature that a use of a verb has."""
    word, role = pl.col("word"), pl.col("role")
    governor = pl.when(role == "complement").then("head")
    preposition, time_unit = pl.col("marker"), word.is_in(cues.time_units)
    declarative = found.dependents.filter(role.is_in(["subject", "auxiliary"]))["id"]
    bare = pl.col("head").is_null() & ~pl.col("id").is_in(declarative.implode())
    of_the_verb = (
        pl.col("features").str.contains("Mood=Imp", literal=True)
        | (pl.col("tag").is_in(cues.imperative_tags) & bare),
        governor.is_in(cues.stop),
        governor.is_in(cues.convince),
    )
    of_a_dependent = (
        word.is_in(cues.durations) | (time_unit & preposition.is_in(cues.within)),
        time_unit,
        time_unit & preposition.is_in(cues.since),
        word.is_in(cues.carefully),
        word.is_in(cues.deliberately),
        word.is_in(cues.almost),
    )
    adverbials = found.dependents.filter(role.is_in(["modifier", "prepositional"]))
    matches = [
        *(found.uses.lazy().filter(test) for test in of_the_verb),
        *(adverbials.lazy().filter(test) for test in of_a_dependent),
    ]
    named = zip(CUE_NAMES, matches, strict=True)
    return (
        pl.concat(rows.select("id", "verb", cue=pl.lit(name)) for name, rows in named)
        .unique()
        .collect()
    )
