"""The links that grammar settles: to a time, to the document's date, and after a connective.

A table of links has `source`, `target`, the rule's `link`, and its `weight`. The decoder settles
the heavier links first. Events and times are named by their places in their tables.
"""

import polars as pl

from verbgraph.kg.events.factuality import UNKNOWN_TENSE
from verbgraph.kg.events.labels import CONVERSES
from verbgraph.kg.events.timeline_cues import TimelineCues
from verbgraph.kg.events.words import dependants
from verbgraph.kg.schema.algebra import UNDETERMINED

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
    UNKNOWN_TENSE: UNDETERMINED,
}
# These are weights. A verb's own tense outweighs the model, and an inherited one does not.
_OWN_TENSE, _OPEN_TENSE, _INHERITED_TENSE = 0.95, 0.6, 0.4
CONNECTIVE_WEIGHT = 0.9
_AFTER_A_PHRASE = 0.6
_STEPS_TO_AN_EVENT = 2


def links_to_times(words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame) -> pl.DataFrame:
    """Link each time to the event that it modifies, and to those coordinated with that event."""
    link = (
        pl.when(type="DURATION", signal="AT")
        .then(pl.lit("EQUALS"))
        .when(pl.col("type").is_in(["DATE", "TIME"]))
        .then(pl.col("signal").replace_strict(_BY_SIGNAL, default=None, return_dtype=pl.String))
    )
    times = times.with_row_index("target").select("target", "top", "governor", link=link)
    times = times.with_columns(source=nearest_events(words, events, times["governor"], 0))
    direct = times.drop_nulls().with_columns(weight=1.0)
    unplaced = times.filter(pl.col("source").is_null(), link="DURING")
    # An event that has a time of its own takes no other.
    indirect = pl.concat(
        table.select("source", "target", "link", "weight").drop_nulls()
        for table in (
            _shared_by_conjuncts(words, events, direct),
            _of_what_takes_place(words, events, unplaced),
            _after_a_phrase(words, events, unplaced),
        )
    ).join(direct, on="source", how="anti")
    links = pl.concat([direct.select(indirect.columns), indirect])
    # What did not happen until Monday happened on Monday, and did not go on until then.
    only_then = pl.lit(events["only_then"].gather(links["source"])) & (pl.col("link") == "OVERLAP")
    links = links.with_columns(link=pl.when(only_then).then(pl.lit("DURING")).otherwise("link"))
    return links.sort("source", "target")


def _shared_by_conjuncts(
    words: pl.DataFrame, events: pl.DataFrame, links: pl.DataFrame
) -> pl.DataFrame:
    """Date both verbs of "in 2019 she arrived and left"."""
    conjuncts = events.with_row_index("conjunct").filter(
        words["role"].gather(events["row"]) == "conjunct"
    )
    heads = nearest_events(words, events, words["head"].gather(conjuncts["row"]), 1)
    conjuncts = conjuncts.select("conjunct", "run", source=heads).filter(
        pl.col("run") == events["run"].gather(heads)
    )
    fronted = links.filter(pl.col("top") < events["row"].gather(links["source"]), link="DURING")
    return fronted.join(conjuncts, on="source").with_columns(source="conjunct")


def _of_what_takes_place(
    words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame
) -> pl.DataFrame:
    """Date the vote of "the vote takes place on Friday", where the verb is no event."""
    subjects = events.select("takes_place", governor=words["head"].gather(events["row"]))
    subjects = subjects.with_row_index("source").filter("takes_place")
    subjects = subjects.unique("governor", keep="first")
    return times.drop("source").join(subjects, on="governor").with_columns(weight=1.0)


def _after_a_phrase(words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame) -> pl.DataFrame:
    """Date the verb of "rebuilt after a flood last year", though the time hangs on "flood"."""
    # In "fell from 90 dollars last year", the time belongs to the amount.
    is_number = pl.col("pos") == "number"
    is_amount = is_number | (dependants(words, is_number, pl.col("word")) != "")
    may_pass = (pl.col("role") == "prepositional") & ~is_amount
    phrases = words.select("head", may_pass=may_pass)[times["governor"]]
    times = times.with_columns(
        source=nearest_events(words, events, phrases["head"], 0), weight=_AFTER_A_PHRASE
    )
    return times.filter(phrases["may_pass"], pl.col("governor") < pl.col("top"))


def links_to_document_date(events: pl.DataFrame) -> pl.DataFrame:
    """Place each event by its tense.

    `in_history` marks the events of a text about times long past, and `nowadays` those that a word
    such as "now" ties to the present.
    """
    when, own_tense = pl.col("when").fill_null("past"), pl.col("own_tense")
    # "He says" and the historical present tell of what has happened, and so do most event nouns.
    has_happened = ((when == "prospective") & pl.col("in_history")) | (
        (when == "present") & (pl.col("in_history") | ~own_tense | (pl.col("class") == "REPORTING"))
    )
    return events.with_row_index("source").select(
        "source",
        link=pl.when(has_happened & ~(pl.col("nowadays") & (when == "present")))
        .then(pl.lit("BEFORE"))
        .otherwise(when.replace(_BY_TENSE)),
        weight=pl.when(~own_tense)
        .then(_INHERITED_TENSE)
        .when(when.is_in(["present", "prospective"]))
        .then(_OPEN_TENSE)
        .otherwise(_OWN_TENSE),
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
    # In "before that he fled", the connective hangs on the word after it, and that on the event.
    phrase = pl.when(pl.col("head") == pl.col("row") + 1).then(
        pl.col("word") + "_" + pl.col("word").shift(-1)
    )
    phrases = words.select(
        link=phrase.replace_strict(relations, default=None, return_dtype=pl.String),
        event=nearest_events(words, events, words["head"], 1),
    ).drop_nulls()
    for stated in (phrases, shifted):
        connectives = connectives.scatter(stated["event"], stated["link"])
    above = nearest_events(words, events, words["head"].gather(events["row"]), _STEPS_TO_AN_EVENT)
    # In "he said that she then left", the word does not speak of the saying.
    is_reported = words["role"].gather(events["row"]).eq_missing("complement")
    return events.with_columns(
        connective=connectives,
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
        weight=CONNECTIVE_WEIGHT,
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
