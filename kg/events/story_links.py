"""Links from each sentence to the next, which join a document's sentences into one timeline.

Only the main events are linked: a sentence's last one to the next sentence's first. The order of
the others follows from their links within the sentence.
"""

import numpy as np
import polars as pl
from verbgraph.kg.events.decoding import RELATIONS
from verbgraph.kg.events.encoding import Matrix
from verbgraph.kg.events.labels import CONVERSES
from verbgraph.kg.events.rule_links import CONNECTIVE
from verbgraph.kg.events.words import of_head
from verbgraph.kg.schema.events import POSITIVE

_MAIN_STEPS = 3
# The weights of what tense alone suggests.
_NARRATION, _FLASHBACK = 0.6, 0.75


def story_pairs(words: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Pair the main events of each two sentences that follow each other and have events."""
    # A main clause is the root, or is coordinated with it or reported by it.
    depth = words.select("head", "role", main=pl.col("head").is_null())
    continues = pl.col("role").is_in(["conjunct", "complement"]) | pl.lit(
        words["pos"] == "conjunction"
    )
    for _ in range(_MAIN_STEPS):
        depth = depth.with_columns(
            main=pl.col("main") | (continues & of_head("main")).fill_null(False)
        )
    rank = (
        16 * ((pl.col("polarity") == POSITIVE) & pl.col("modality").is_null())
        + 8 * pl.col("own")
        + 4 * ~pl.col("when").is_in(["future", "prospective"]).fill_null(False)
        + 2 * pl.lit(depth["main"].gather(events["row"]))
        + pl.col("class").ne_missing("REPORTING")
    )
    ranked = events.with_row_index("place").with_columns(rank=rank.cast(pl.Int8))
    mains = (
        ranked.filter(pl.col("rank") == pl.col("rank").max().over("sentence"))
        .group_by("sentence", maintain_order=True)
        .agg(pl.first("text"), first=pl.first("place"), last=pl.last("place"))
    )
    pairs = mains.select(source="last", target=pl.col("first").shift(-1).over("text")).drop_nulls()
    return pairs.with_columns(
        a=events["row"].gather(pairs["source"]), b=events["row"].gather(pairs["target"])
    )


def story_weights(events: pl.DataFrame, pairs: pl.DataFrame, by_model: Matrix | None) -> Matrix:
    """Weigh each pair's relations: by a connective, or else by the model, or else by tense.

    `by_model` is None where the model has learnt no pairs across sentences.
    """
    first, second = events[pairs["source"]], events[pairs["target"]]

    def narrates(end: pl.DataFrame, tense: str) -> pl.Series:
        moves = ~end["class"].is_in(["REPORTING", "STATE", "I_STATE", "HALF_GENERIC"])
        return ((end["when"] == tense) & end["own"] & moves).fill_null(False)

    weights = np.zeros((len(pairs), len(RELATIONS)), np.float32)

    def give(which: pl.Series, relation: str, weight: float) -> None:
        weights[which.to_numpy()] = weight * np.equal(RELATIONS, relation)

    if by_model is None:
        # A sentence that gives a date of its own may go back or forward in time.
        give(
            narrates(first, "past") & narrates(second, "past") & ~second["dated"],
            "BEFORE",
            _NARRATION,
        )
        give(
            (first["when"] == "past").fill_null(False) & narrates(second, "pluperfect"),
            "AFTER",
            _FLASHBACK,
        )
    else:
        weights[:] = by_model
    # A connective relates the second event to the first, and a link reads the other way.
    stated = second["connective"].set(second["above"].is_not_null(), None).replace(CONVERSES)
    for relation in stated.drop_nulls().unique():
        give(stated.eq_missing(relation), relation, CONNECTIVE)
    return weights
