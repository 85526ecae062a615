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
from verbgraph.kg.events.factuality import AHEAD
from verbgraph.kg.events.model import EventModel
from verbgraph.kg.events.pairs import ends_of, event_pairs, run_of
from verbgraph.kg.events.story_links import story_pairs, story_weights
from verbgraph.kg.events.timeline_cues import TimelineCues
from verbgraph.kg.schema.algebra import UNDETERMINED
from verbgraph.kg.timelines.dates import with_calendar, written_on
from verbgraph.kg.timelines.spans import calendar_span

# Where the dates forbid the side that an event's tense suggests, it takes one of these.
_OTHER_SIDES = {"BEFORE": 0.3, "AFTER": 0.2, "COVERS": 0.1}
_YEARS_TO_HISTORY = 5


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
    written = _calendar_of_dates(dates)
    events = rule_links.with_connectives(words, events.with_columns(run=run_of()), times, cues)
    to_times = _links_to_times(words, events, times)
    dating = times.select("value", "earliest")[to_times["target"] - len(events)]
    dating = dating.hstack(to_times.select("source", "link"))
    now = dating.filter(value="PRESENT_REF")["source"]
    events = events.with_columns(
        in_history=_is_in_history(events, times, written),
        nowadays=pl.int_range(pl.len()).is_in(now.implode()),
    )
    pairs = event_pairs(events, neighbours)
    # Only the calendar keeps different sentences' links to the date consistent with each other.
    to_date = rule_links.links_to_document_date(events).filter(
        written["latest"].gather(events["text"]).is_not_null()
    )

    # Each run of events has a copy of the date, or else the whole document would be one group.
    text_of_run = events.unique("run", keep="first", maintain_order=True)["text"]
    copy_of_date = events["run"].gather(to_date["source"]) + len(events) + len(times)
    moments = _moments_of_writing(events, dating, written).gather(text_of_run)
    bounds = _calendar_bounds(len(events), times, moments)
    pair_ends, time_ends, date_ends = map(
        ends_of, (pairs, to_times, to_date.with_columns(target=copy_of_date))
    )

    # The times are settled first, so that what their values imply outweighs the model and tense.
    by_time = _weights(to_times)
    dated = Network(time_ends, consistent_relations(time_ends, by_time, bounds), bounds)
    by_tense = np.maximum(_weights(to_date), [_OTHER_SIDES.get(name, 0) for name in RELATIONS])
    weights = np.vstack(
        [
            with_implied(pair_ends, _pair_weights(model, words, events, pairs), dated),
            by_time,
            with_implied(date_ends, by_tense, dated),
        ]
    )
    ends = np.vstack([pair_ends, time_ends, date_ends])
    network = Network(ends, consistent_relations(ends, weights, bounds), bounds)

    links = _with_chosen_types(
        pl.concat([pairs, to_times, to_date], how="diagonal"), weights, network.chosen
    )
    links = _without_forbidden(links)
    if not neighbours:
        story = _across_sentences(model, words, events, times, network)
        links = pl.concat([links, story], how="diagonal_relaxed")
    return links.sort("source", "target", nulls_last=True)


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
    to_times = _links_to_times(words, events.with_columns(run=run_of()), times)
    links = pl.concat([pairs, to_times], how="diagonal")
    weights = np.vstack([model.relation_probabilities(words, pairs), _weights(to_times)])
    chosen = weights.argmax(axis=1)
    if consistent:
        bounds = _calendar_bounds(len(events), times, times["latest"].clear())
        chosen = consistent_relations(ends_of(links), weights, bounds)
    return _without_forbidden(_with_chosen_types(links, weights, chosen))


def _links_to_times(words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame) -> pl.DataFrame:
    links = rule_links.links_to_times(words, events, times)
    of_event = events["confidence"].gather(links["source"]).cast(pl.Float64)
    return links.with_columns(
        pl.col("target") + len(events),
        required="link",
        rule_confidence=pl.col("weight") * of_event,
        weight=1.0,
    )


def _pair_weights(
    model: EventModel, words: pl.DataFrame, events: pl.DataFrame, pairs: pl.DataFrame
) -> Matrix:
    """Give a connective's relation its weight, and share the rest by the model's probabilities."""
    stated = rule_links.links_by_connectives(events)
    by_rule = _weights(pairs.join(stated, ["source", "target"], "left", maintain_order="left"))
    rest = 1 - by_rule.sum(axis=1, keepdims=True)
    return np.asarray(by_rule + rest * model.relation_probabilities(words, pairs))


def _without_forbidden(links: pl.DataFrame) -> pl.DataFrame:
    """Drop a link to a time if the calendar forbids its `required` type."""
    is_free = pl.col("required").is_null()
    return links.filter(is_free | (pl.col("required") == pl.col("type"))).select(
        "source",
        "target",
        "type",
        confidence=pl.when(is_free).then("confidence").otherwise("rule_confidence"),
    )


def _with_chosen_types(links: pl.DataFrame, weights: Matrix, chosen: Indexes) -> pl.DataFrame:
    """Give each link its `chosen` relation as `type`, and that one's weight as `confidence`."""
    return links.with_columns(
        type=pl.Series(RELATIONS).gather(chosen),
        confidence=weights[np.arange(len(links)), chosen].astype(np.float64),
    )


def _calendar_of_dates(dates: pl.Series) -> pl.DataFrame:
    """Place each document's date. Of a value such as 2012-10-08T09:30Z, take the day."""
    values = [
        str(day) if (day := written_on(value)) and not calendar_span(value) else value
        for value in dates
    ]
    table = pl.DataFrame({"value": values}, {"value": pl.String})
    return with_calendar(table.with_columns(type=None, mod=None))


def _moments_of_writing(
    events: pl.DataFrame, dating: pl.DataFrame, written: pl.DataFrame
) -> pl.Series:
    """Return the instant just before which each document counts as written.

    That is the end of its date, so that what it tells of that same day can lie before it, whatever
    the hour. But a text that says "will speak tonight" or "speaks at 8" was written before then.
    """
    dating = dating.hstack(events.select("text", "when", "own_tense")[dating["source"]])
    announced = dating.filter(
        pl.col("when").is_in(AHEAD)
        | ((pl.col("when") == "present") & pl.col("value").str.contains(r"T\d")),
        pl.col("earliest") > written["earliest"].gather(dating["text"]),
        link="DURING",
        own_tense=True,
    )
    first = announced.group_by("text").agg(announced=pl.min("earliest"))
    both = written.with_row_index("text").join(first, on="text", how="left", maintain_order="left")
    return both.select(pl.min_horizontal("latest", "announced")).to_series()


def _calendar_bounds(events: int, times: pl.DataFrame, written: pl.Series) -> Matrix:
    """Return each interval's start and end, as ranks in the calendar. An event's are unknown.

    The intervals are the events, the times, and a moment just before each instant of `written`.
    """
    edges = pl.concat([times["earliest"], times["latest"], written])
    ranks = edges.rank("dense").cast(pl.Float32).to_numpy()
    of_times, of_dates = np.split(ranks, [2 * len(times)])
    of_events = np.full((events, 2), np.nan)
    moments = of_dates[:, None] - np.array([0.5, 0.25])
    return np.vstack([of_events, of_times.reshape(2, -1).T, moments]).astype(np.float32)


def _across_sentences(
    model: EventModel,
    words: pl.DataFrame,
    events: pl.DataFrame,
    times: pl.DataFrame,
    network: Network,
) -> pl.DataFrame:
    pairs = story_pairs(words, events)
    weights = story_weights(model, words, events, times, pairs)
    chosen, weights = consistent_chain(ends_of(pairs), weights, network)
    links = _with_chosen_types(pairs.select("source", "target"), weights, chosen)
    return links.filter(pl.col("type") != UNDETERMINED)


def _weights(links: pl.DataFrame) -> Matrix:
    """Give each rule's `link` its `weight`, and the other relations none."""
    columns = links.select(
        (pl.col("link").eq_missing(name) * pl.col("weight").fill_null(0)).alias(name)
        for name in RELATIONS
    )
    return columns.to_numpy().astype(np.float32)


def _is_in_history(events: pl.DataFrame, times: pl.DataFrame, written: pl.DataFrame) -> pl.Series:
    """Tell whether the median time of each event's document lies years before its date."""
    year = pl.col("earliest").str.head(4).cast(pl.Int32, strict=False)
    set_in = times.group_by("text").agg(set_in=year.median())
    set_in = events.select("text").join(set_in, on="text", how="left", maintain_order="left")
    years_back = written.select(year).to_series().gather(events["text"]) - set_in["set_in"]
    return (years_back >= _YEARS_TO_HISTORY).fill_null(False)
