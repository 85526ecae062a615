"""Links from each sentence to the next, which join a document's sentences into one timeline.

Only the main events are linked: a sentence's last one to the next sentence's first. The order of
the others follows from their links within the sentence.
"""

import numpy as np
import polars as pl

from verbgraph.kg.events.decoding import RELATIONS
from verbgraph.kg.events.encoding import Matrix
from verbgraph.kg.events.factuality import AHEAD
from verbgraph.kg.events.labels import CONVERSES
from verbgraph.kg.events.model import EventModel
from verbgraph.kg.events.rule_links import CONNECTIVE_WEIGHT
from verbgraph.kg.events.words import of_head
from verbgraph.kg.schema.events import POSITIVE

_MAIN_STEPS = 3  # how far below the root a main clause may be
# The weights of what tense alone suggests.
_NARRATION, _FLASHBACK = 0.6, 0.75
_NOT_NARRATED = ["REPORTING", "STATE", "I_STATE", "HALF_GENERIC"]


def story_pairs(words: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Pair the main events of each two sentences that follow each other and have events."""
    # A sentence's main events are those that best meet these criteria, the first above all.
    criteria = pl.struct(
        is_fact=(pl.col("polarity") == POSITIVE) & pl.col("modality").is_null(),
        own_tense="own_tense",
        has_begun=~pl.col("when").is_in(AHEAD).fill_null(False),
        is_main="is_main",
        is_no_report=pl.col("class").ne_missing("REPORTING"),
    )
    place, rank = pl.col("place"), pl.col("rank")
    main = place.filter(rank == rank.max())
    # In "later he said that he had left", the link from the sentence before is to the saying.
    looks_back = place.filter(
        pl.col("is_main"), pl.col("connective").is_not_null(), pl.col("above").is_null()
    )
    mains = (
        events.with_row_index("place")
        .with_columns(is_main=_heads_main_clause(words).gather(events["row"]))
        .with_columns(rank=criteria.rank("dense"))
        .group_by("sentence", maintain_order=True)
        .agg(pl.first("text"), first=looks_back.first().fill_null(main.first()), last=main.last())
    )
    pairs = mains.select(source="last", target=pl.col("first").shift(-1).over("text")).drop_nulls()
    return pairs.with_columns(
        a=events["row"].gather(pairs["source"]), b=events["row"].gather(pairs["target"])
    )


def _heads_main_clause(words: pl.DataFrame) -> pl.Series:
    """A main clause is the root, or is coordinated with it or reported by it."""
    continues = pl.col("role").is_in(["conjunct", "complement"]) | (pl.col("pos") == "conjunction")
    words = words.select("head", continues=continues, main=pl.col("head").is_null())
    for _ in range(_MAIN_STEPS):
        below_main = (pl.col("continues") & of_head("main")).fill_null(False)
        words = words.with_columns(main=pl.col("main") | below_main)
    return words["main"]


def story_weights(
    model: EventModel,
    words: pl.DataFrame,
    events: pl.DataFrame,
    times: pl.DataFrame,
    pairs: pl.DataFrame,
) -> Matrix:
    """Weigh each pair's relations: by a connective, or else by the model, or else by tense."""
    first, second = events[pairs["source"]], events[pairs["target"]]
    is_dated, goes_forward = _dates_of_sentences(second["sentence"], times)
    weights = np.zeros((len(pairs), len(RELATIONS)), np.float32)

    def set_relation(which: pl.Series, relation: str, weight: float) -> None:
        weights[which.fill_null(False).to_numpy()] = weight * np.equal(RELATIONS, relation)

    if model.relates_across_sentences:
        weights[:] = model.relation_probabilities(words, pairs)
        # The model cannot read dates, and so takes a flashback for the story's next step.
        may_go_back = is_dated & ~goes_forward & second["when"].is_in(["past", "pluperfect"])
        weights[may_go_back.fill_null(False).to_numpy(), RELATIONS.index("BEFORE")] = 0
    else:
        goes_on = _is_narrated(first, "past") & _is_narrated(second, "past") & ~is_dated
        set_relation(goes_on, "BEFORE", _NARRATION)
        set_relation(
            (first["when"] == "past") & _is_narrated(second, "pluperfect"), "AFTER", _FLASHBACK
        )
    # A connective relates the second event to the first, and a link reads the other way.
    stated = second["connective"].set(second["above"].is_not_null(), None).replace(CONVERSES)
    for relation in stated.drop_nulls().unique():
        set_relation(stated == relation, relation, CONNECTIVE_WEIGHT)
    return weights


def _is_narrated(events: pl.DataFrame, tense: str) -> pl.Series:
    return (events["when"] == tense) & events["own_tense"] & ~events["class"].is_in(_NOT_NARRATED)


def _dates_of_sentences(sentences: pl.Series, times: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    """Tell whether each sentence names a date, and whether it goes on from the last one named."""
    start = pl.col("earliest")
    dated = (
        times.drop_nulls("earliest")
        .with_columns(goes_forward=(start >= start.shift().over("text")).fill_null(False))
        .unique("sentence", keep="first")
    )
    found = sentences.to_frame().join(dated, on="sentence", how="left", maintain_order="left")
    return found["earliest"].is_not_null(), found["goes_forward"].fill_null(False)
