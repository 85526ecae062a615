"""The links that grammar settles: to a time, to the document's date, and after a connective.

A table of links has `source`, `target`, the rule's `link`, and its `weight`. The decoder settles
the heavier links first. Events and times are named by their places in their tables.
"""

import polars as pl
from verbgraph.kg.events.labels import CONVERSES
from verbgraph.kg.events.timeline_cues import TimelineCues
from verbgraph.kg.events.words import dependants

# How an event relates to a time, by the kind of preposition before the time. An event that lasts
# until Sunday starts before that day and ends within it.
_BY_SIGNAL = {
    "AT": "DURING",
    "BEFORE": "BEFORE",
    "AFTER": "AFTER",
    "SINCE": "OVERLAPPED_BY",
    "UNTIL": "OVERLAP",
}
_BY_SHIFT = {1: "AFTER", -1: "BEFORE"}
_BY_TENSE = {
    "pluperfect": "BEFORE",
    "past": "BEFORE",
    "present": "COVERS",
    "prospective": "AFTER",
    "future": "AFTER",
}
# A verb's own tense outweighs the model's relations, and a tense that is only inherited does not.
_OWN_TENSE, CONNECTIVE, _OPEN_TENSE, _INHERITED_TENSE = 0.95, 0.9, 0.6, 0.4
_YEARS_TO_HISTORY = 5
_STEPS_TO_AN_EVENT = 2


def links_to_times(words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame) -> pl.DataFrame:
    """Link each time to the event that it modifies, and to those coordinated with that event."""
    link = pl.col("signal").replace_strict(_BY_SIGNAL, default=None, return_dtype=pl.String)
    lasts = (pl.col("type") == "DURATION") & (pl.col("signal") == "AT")
    link = (
        pl.when(lasts)
        .then(pl.lit("EQUALS"))
        .when(pl.col("type").is_in(["DATE", "TIME"]))
        .then(link)
    )
    own = times.with_row_index("target").select(
        "target", "top", link=link, source=nearest_events(words, events, times["governor"], 0)
    )
    own = own.drop_nulls()
    # "In 2019 she arrived and left" dates both verbs, unless the second has a time of its own.
    conjuncts = events.with_row_index("conjunct").filter(
        words["role"].gather(events["row"]) == "conjunct"
    )
    heads = nearest_events(words, events, words["head"].gather(conjuncts["row"]), 1)
    conjuncts = conjuncts.select("conjunct", "run", source=heads).filter(
        ~pl.col("conjunct").is_in(own["source"].implode()),
        pl.col("run") == events["run"].gather(heads),
    )
    fronted = own.filter(pl.col("top") < events["row"].gather(own["source"]), link="DURING")
    shared = fronted.join(conjuncts, on="source").with_columns(source="conjunct")
    links = pl.concat(table.select("source", "target", "link") for table in (own, shared))
    # What did not happen until Monday happened on Monday, and did not go on until then.
    only_then = pl.lit(events["only_then"].gather(links["source"])) & (pl.col("link") == "OVERLAP")
    links = links.with_columns(link=pl.when(only_then).then(pl.lit("DURING")).otherwise("link"))
    return links.with_columns(weight=1.0).sort("source", "target")


def links_to_document_date(events: pl.DataFrame) -> pl.DataFrame:
    """Place each event by its tense. `years_back` says how long ago its passage is set."""
    when, own = pl.col("when").fill_null("past"), pl.col("own")
    in_history = pl.col("years_back").fill_null(0) >= _YEARS_TO_HISTORY
    # "He says" and the historical present tell of what has happened, and so do most event nouns.
    has_happened = ((when == "prospective") & in_history) | (
        (when == "present") & (in_history | ~own | (pl.col("class") == "REPORTING"))
    )
    weight = pl.when(~own).then(_INHERITED_TENSE).when(when.is_in(["present", "prospective"]))
    return events.with_row_index("source").select(
        "source",
        link=pl.when(has_happened).then(pl.lit("BEFORE")).otherwise(when.replace(_BY_TENSE)),
        weight=weight.then(_OPEN_TENSE).otherwise(_OWN_TENSE),
    )


def with_connectives(
    words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame, cues: TimelineCues
) -> pl.DataFrame:
    """Add how a `connective`, or "two days later", relates each event to the one it builds on.

    That is the event `above` it, or where there is none, the main event of the sentence before.
    """
    relations = {
        word: relation
        for relation, marks in (
            ("BEFORE", cues.marks_earlier),
            ("AFTER", cues.marks_later),
            ("EQUALS", cues.marks_simultaneous),
        )
        for word in marks.split()
    }
    # In "two days before Easter", the word belongs to the time.
    is_mark = pl.col("word").is_in(list(relations)) & pl.col("time").is_null()
    marks = dependants(words, is_mark, pl.col("word")).gather(events["row"]).str.extract(r"(\S+)")
    connectives = marks.replace_strict(relations, default=None, return_dtype=pl.String)
    shifted = times.select(
        event=nearest_events(words, events, times["governor"], 0),
        link=pl.col("shift").replace_strict(_BY_SHIFT, default=None, return_dtype=pl.String),
    ).drop_nulls()
    above = nearest_events(words, events, words["head"].gather(events["row"]), _STEPS_TO_AN_EVENT)
    # In "he said that she then left", the word does not speak of the saying.
    is_reported = words["role"].gather(events["row"]).eq_missing("complement")
    return events.with_columns(
        connective=connectives.scatter(shifted["event"], shifted["link"]),
        above=above.set(is_reported, None),
    )


def links_by_connectives(events: pl.DataFrame) -> pl.DataFrame:
    """Relate each event that has a connective to the event above it, in the order of the text."""
    links = events.select("above", link="connective").with_row_index("marked").drop_nulls()
    turned = pl.col("link").replace(CONVERSES)
    return links.select(
        source=pl.min_horizontal("marked", "above"),
        target=pl.max_horizontal("marked", "above"),
        link=pl.when(pl.col("marked") < pl.col("above")).then("link").otherwise(turned),
        weight=CONNECTIVE,
    ).unique(["source", "target"], keep="first")


def nearest_events(
    words: pl.DataFrame, events: pl.DataFrame, rows: pl.Series, steps: int
) -> pl.Series:
    """Return the event at each of those words, or else at most so many `steps` above it."""
    places = pl.int_range(len(events), dtype=pl.UInt32, eager=True)
    event_at = pl.repeat(None, len(words), dtype=pl.UInt32, eager=True)
    event_at = event_at.scatter(events["row"].reverse(), places.reverse())
    found = event_at.gather(rows)
    for _ in range(steps):
        rows = words["head"].gather(rows)
        found = found.fill_null(event_at.gather(rows))
    return found
