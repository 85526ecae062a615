"""Relating a document's events to each other, to its times and to its date, all consistently.

Each sentence is decoded first, with its times and the document's date, whose values give their
order. Then each sentence is linked to the next, wherever the calendar allows that.
"""

import numpy as np
import polars as pl
from verbgraph.kg.events import rule_links
from verbgraph.kg.events.decoding import (
    RELATIONS,
    Indexes,
    Network,
    consistent_chain,
    consistent_relations,
    with_implied,
)
from verbgraph.kg.events.encoding import Matrix
from verbgraph.kg.events.model import EventModel
from verbgraph.kg.events.pairs import ends_of, event_pairs, run_of
from verbgraph.kg.events.story_links import story_pairs, story_weights
from verbgraph.kg.events.timeline_cues import TimelineCues
from verbgraph.kg.schema.algebra import UNDETERMINED
from verbgraph.kg.timelines.dates import with_calendar

# Where the dates forbid the side that an event's tense suggests, it takes one of these.
_OTHER_SIDES = {"BEFORE": 0.3, "AFTER": 0.2, "COVERS": 0.1}


def link_documents(
    model: EventModel,
    cues: TimelineCues,
    words: pl.DataFrame,
    events: pl.DataFrame,
    times: pl.DataFrame,
    dates: pl.Series,
    neighbours: bool,
) -> pl.DataFrame:
    """Return links as `source, target, type, confidence`. `dates` has each document's date.

    An end is a place in `events`, or after those in `times`. A link to the document's date has no
    `target`. With `neighbours`, all events of adjacent sentences are related, not just main ones.
    """
    times = with_calendar(times)
    written = with_calendar(dates.to_frame("value").with_columns(type=None, mod=None))
    events = events.with_columns(run=run_of(), years_back=_years_back(events, times, written))
    events = rule_links.with_connectives(words, events, times, cues)

    pairs = event_pairs(events, neighbours)
    stated = pairs.join(
        rule_links.links_by_connectives(events), ["source", "target"], "left", maintain_order="left"
    )
    to_times = _to_times(words, events, times)
    events = events.with_columns(dated=pl.int_range(pl.len()).is_in(to_times["source"].implode()))
    # Each run of events has a copy of the date, or else the whole document would be one group.
    to_date = rule_links.links_to_document_date(events).filter(
        dates.gather(events["text"]).is_not_null()
    )
    copy_of_date = events["run"].gather(to_date["source"]) + len(events) + len(times)
    runs = events.unique("run", keep="first", maintain_order=True)

    bounds = _calendar_bounds(len(events), times, written[runs["text"]])
    of_pairs, of_times, of_date = map(
        ends_of, (pairs, to_times, to_date.with_columns(target=copy_of_date))
    )
    dated = Network(of_times, consistent_relations(of_times, _weights(to_times), bounds), bounds)

    by_rule, by_model = _weights(stated), model.relation_probabilities(words, pairs)
    by_tense = np.maximum(_weights(to_date), [_OTHER_SIDES.get(name, 0) for name in RELATIONS])
    weights = np.vstack(
        [
            with_implied(of_pairs, by_rule + by_model * (1 - by_rule.sum(axis=1)[:, None]), dated),
            _weights(to_times),
            with_implied(of_date, by_tense, dated),
        ]
    )
    ends = np.vstack([of_pairs, of_times, of_date])
    network = Network(ends, consistent_relations(ends, weights, bounds), bounds)

    links = _typed(pl.concat([pairs, to_times, to_date], how="diagonal"), weights, network.chosen)
    links = _without_forbidden(links)
    if not neighbours:
        links = pl.concat([links, _story(model, words, events, network)], how="diagonal_relaxed")
    return links.select("source", "target", "type", "confidence").sort(
        "source", "target", nulls_last=True
    )


def link_sentences(
    model: EventModel,
    words: pl.DataFrame,
    events: pl.DataFrame,
    times: pl.DataFrame,
    neighbours: bool,
    consistent: bool,
) -> pl.DataFrame:
    """Relate events as the paper does, by the classifier alone, and link them to their times."""
    times, pairs = with_calendar(times), event_pairs(events, neighbours)
    to_times = _to_times(words, events.with_columns(run=run_of()), times)
    links = pl.concat([pairs, to_times], how="diagonal")
    weights = np.vstack([model.relation_probabilities(words, pairs), _weights(to_times)])
    chosen = weights.argmax(axis=1)
    if consistent:
        bounds = _calendar_bounds(len(events), times, times.clear())
        chosen = consistent_relations(ends_of(links), weights, bounds)
    return _without_forbidden(_typed(links, weights, chosen))


def _to_times(words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame) -> pl.DataFrame:
    links = rule_links.links_to_times(words, events, times)
    return links.with_columns(
        pl.col("target") + len(events),
        required="link",
        of_event=events["confidence"].gather(links["source"]).cast(pl.Float64),
    )


def _without_forbidden(links: pl.DataFrame) -> pl.DataFrame:
    """Drop a link to a time if the calendar forbids it. The others are as sure as their events."""
    is_free = pl.col("required").is_null()
    return links.filter(is_free | (pl.col("required") == pl.col("type"))).select(
        "source",
        "target",
        "type",
        confidence=pl.when(is_free).then("confidence").otherwise("of_event"),
    )


def _typed(links: pl.DataFrame, weights: Matrix, chosen: Indexes) -> pl.DataFrame:
    """Give each link its `chosen` relation as `type`, and that one's weight as `confidence`."""
    return links.with_columns(
        type=pl.Series(RELATIONS).gather(chosen),
        confidence=weights[np.arange(len(links)), chosen].astype(np.float64),
    )


def _calendar_bounds(events: int, times: pl.DataFrame, written: pl.DataFrame) -> Matrix:
    """Return each interval's start and end, as ranks in the calendar. An event's are unknown.

    A document counts as written at the very end of its date. So what it tells of that same day can
    lie before it, whatever the hour.
    """
    edges = pl.concat([times["earliest"], times["latest"], written["latest"]])
    ranks = edges.rank("dense").cast(pl.Float32).to_numpy()
    of_times, of_dates = np.split(ranks, [2 * len(times)])
    of_events = np.full((events, 2), np.nan)
    moments = of_dates[:, None] - np.array([0.5, 0.25])
    return np.vstack([of_events, of_times.reshape(2, -1).T, moments]).astype(np.float32)


def _story(
    model: EventModel, words: pl.DataFrame, events: pl.DataFrame, network: Network
) -> pl.DataFrame:
    pairs = story_pairs(words, events)
    knows_how = model.relates_across_sentences
    weights = story_weights(
        events, pairs, model.relation_probabilities(words, pairs) if knows_how else None
    )
    chosen, weights = consistent_chain(ends_of(pairs), weights, network)
    return _typed(pairs, weights, chosen).filter(pl.col("type") != UNDETERMINED)


def _weights(links: pl.DataFrame) -> Matrix:
    """Give each rule's `link` its `weight`, and the other relations none."""
    columns = links.select(
        (pl.col("link").eq_missing(name) * pl.col("weight").fill_null(0)).alias(name)
        for name in RELATIONS
    )
    return columns.to_numpy().astype(np.float32)


def _years_back(events: pl.DataFrame, times: pl.DataFrame, written: pl.DataFrame) -> pl.Series:
    """How many years before its own date each event's document is set, by its median time."""
    year = pl.col("earliest").str.head(4).cast(pl.Int32, strict=False)
    set_in = times.group_by("text").agg(set_in=year.median())
    set_in = events.select("text").join(set_in, on="text", how="left", maintain_order="left")
    return written.select(year).to_series().gather(events["text"]) - set_in["set_in"]
