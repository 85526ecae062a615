"""What the method `best` observes of each use of a verb, beyond the paper's features."""

import polars as pl

from verbgraph.kg.usage.uses import UseTables
from verbgraph.kg.words.counters import tally

# Stored models hold the features by name, so a changed name needs a new format there.
_ROLE_BITS = {"subject": 1, "object": 2, "indirect": 4, "complement": 8, "prepositional": 16}
_SMALL_WORDS = ("adverb", "adjective", "particle", "conjunction")


def count_grammar(found: UseTables) -> pl.DataFrame:
    """Return `verb, view, feature, count`. A view is a family of features."""
    role, word_class = pl.col("role"), pl.col("word_class")
    verbs, dependents = found.uses.lazy(), found.dependents.lazy()
    auxiliaries = dependents.filter(role == "auxiliary").join(verbs.select("id", "tag"), on="id")
    # A frame is the set of roles that a use fills, as one bit for each.
    frames = (
        dependents.filter(role.is_in(list(_ROLE_BITS)))
        .group_by("id")
        .agg(frame=role.replace_strict(_ROLE_BITS, return_dtype=pl.Int64).bitwise_or())
        .join(verbs.select("id", "verb", "tag"), on="id")
        .join(auxiliaries.group_by("id").agg(pl.min("word")), on="id", how="left")
    )
    case = pl.col("case").replace("", None)
    views = {
        "form": verbs.select("verb", "tag", "features"),
        "function": verbs.select("verb", "label", "role"),
        "governor": verbs.filter(role == "complement").select("verb", "head").drop_nulls(),
        "frame": frames.select("verb", "frame"),
        "construction": frames.select("verb", "frame", "tag", "word"),
        "dependent": dependents.select("verb", "label", "role", "word_class"),
        "auxiliary": auxiliaries.select("verb", "word", "tag"),
        "adverb": dependents.filter(word_class.is_in(_SMALL_WORDS)).select("verb", "word"),
        "pronoun": dependents.filter(word_class == "pronoun").select("verb", "role", "word"),
        "preposition": dependents.filter(slot="prepositional").select("verb", "marker", case),
    }
    return pl.concat(
        tally(rows).select(
            "verb",
            view=pl.lit(view),
            feature=pl.concat_str(pl.exclude("verb", "count"), separator=" ", ignore_nulls=True),
            count="count",
        )
        for view, rows in zip(views, pl.collect_all(views.values()), strict=True)
    )
