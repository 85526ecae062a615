"""The scores of the paper's Tables 3 and 4, and those of TempEval-3 and MATRES."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from verbgraph.kg.events.decoding import RELATIONS
from verbgraph.kg.events.extraction import Extractor
from verbgraph.kg.events.labels import START_ORDERS, Labelled
from verbgraph.kg.events.model import NO_EVENT
from verbgraph.kg.events.texts import Texts
from verbgraph.kg.events.words import MAY_BE_EVENT
from verbgraph.kg.schema.events import EVENT_CLASSES
from verbgraph.kg.times.finding import find_times

Score = tuple[float, int]  # F1, and how many there were to find
Scores = dict[tuple[str, str], Score]  # by table and row

EVENTS_TABLE, RELATIONS_TABLE, MATRES_TABLE = "events", "relations", "matres"

_IDENTIFICATION = "Event identification"
_CLASSIFICATION = "Event classification"
_MICRO = "Event and class, micro-averaged"
_RELATION = "Temporal relation classification"
_ONE_SENTENCE = "Pairs in one sentence"
_ALL_PAIRS = "All pairs"
_STORY = "Main events that are linked across sentences"
DATE_TABLE, _SIDE = "date", "Before or after it"
_ROWS = (
    *(_IDENTIFICATION, _CLASSIFICATION, *EVENT_CLASSES, _MICRO),
    *(_RELATION, *RELATIONS, _ONE_SENTENCE, _ALL_PAIRS, _STORY, _SIDE),
)
_NUMBERS: dict[str, pl.DataType] = {"f1": pl.Float64(), "count": pl.Int64()}
_START_ORDER = {name: order for order, names in START_ORDERS.items() for name in names}


def f1(gold: pl.Series, found: pl.Series) -> Score:
    """F1 = 2 · right / (gold + found), where null is no answer."""
    return 2 * int((gold == found).sum()) / max(gold.count() + found.count(), 1), gold.count()


def score(extractor: Extractor, texts: Texts, labelled: Labelled, chosen: pl.Series) -> Scores:
    """Score the chosen texts. Events are found in bare text; relations between the gold events."""
    among = pl.col("text").is_in(chosen.implode())
    events = labelled.events.filter(among).unique("row", keep="first", maintain_order=True)
    events = extractor.with_factuality(labelled.words, events.drop("polarity", "modality"))
    times = find_times(labelled.words, texts.documents, extractor.grammar)

    def related(neighbours: bool) -> pl.DataFrame:
        relate = replace(extractor, neighbours=neighbours).relate
        links = relate(labelled.words, events, times, texts.documents["date"])
        links = links.filter(pl.col("target").fill_null(0) < len(events))
        a, b = (events["row"].gather(links[end]) for end in ("source", "target"))
        return links.select("type", a=a, b=b)

    def answered(pairs: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
        return pairs.join(links, on=["a", "b"], how="left")

    pairs = labelled.pairs.filter(among)
    links = related(neighbours=False)
    within = answered(pairs.filter(~pl.col("apart")), links)
    scores = _event_scores(extractor, labelled.words, among)
    if len(linked := within.drop_nulls("relation")):
        by_type = _by_label(linked["relation"], linked["type"], RELATIONS)
        scores |= _table(RELATIONS_TABLE, _RELATION, by_type)
    if len(ordered := pairs.drop_nulls("start_order")):
        scores[MATRES_TABLE, _ONE_SENTENCE] = _matres_f1(within.drop_nulls("start_order"))
        scores[MATRES_TABLE, _ALL_PAIRS] = _matres_f1(answered(ordered, related(neighbours=True)))
        if len(story := ordered.filter("apart").join(links, on=["a", "b"])):
            scores[MATRES_TABLE, _STORY] = _matres_f1(story)
    sides = labelled.sides.filter(among).join(
        links.filter(pl.col("b").is_null()), on="a", how="left"
    )
    if sides["type"].count():
        scores[DATE_TABLE, _SIDE] = (
            float((sides["side"] == sides["type"]).sum()) / len(sides),
            len(sides),
        )
    return scores


def average_folds(folds: dict[str, list[Scores]]) -> pl.DataFrame:
    """Average each classifier's F1 over its folds. A row counts in those where it occurs."""
    scores = pl.DataFrame(
        [
            (*place, classifier, *found)
            for classifier, scored in folds.items()
            for scores in scored
            for place, found in scores.items()
            if found[1]
        ],
        dict.fromkeys(("table", "row", "classifier"), pl.String()) | _NUMBERS,
        orient="row",
    )
    rows = scores.group_by("table", "row", "classifier", maintain_order=True).agg(
        pl.sum("count"), pl.mean("f1").round(4), sd=pl.std("f1").round(4)
    )
    return rows.sort(pl.col("row").cast(pl.Enum(_ROWS)), maintain_order=True)


def _event_scores(extractor: Extractor, words: pl.DataFrame, among: pl.Expr) -> Scores:
    bare = words.drop("is_event", "class")
    rows = words.filter(among, MAY_BE_EVENT)["row"]
    events = extractor.classify(bare, extractor.identify(bare, rows))
    events = extractor.drop_negated(extractor.with_factuality(bare, events))
    classes = events.select("row", found="class")
    if NO_EVENT in (classifier := extractor.model.classifier).labels:
        # The paper's second experiment: one classifier chooses among the classes and no event.
        likeliest = classifier.probabilities(extractor.model.recipe.word_features(bare, rows))
        found = pl.Series(classifier.labels).gather(likeliest.argmax(axis=1))
        classes = pl.DataFrame({"row": rows, "found": found.replace(NO_EVENT, None)})
    words = words.filter(among).join(classes, on="row", how="left")
    is_found = words["row"].is_in(events["row"].implode())
    identified = f1(*(flags.set(~flags, None) for flags in (words["is_event"], is_found)))
    by_class = _by_label(words["class"], words["found"], EVENT_CLASSES)
    return {
        (EVENTS_TABLE, _IDENTIFICATION): identified,
        **_table(EVENTS_TABLE, _CLASSIFICATION, by_class),
        (EVENTS_TABLE, _MICRO): f1(words["class"], words["found"]),
    }


def _by_label(gold: pl.Series, found: pl.Series, labels: Sequence[str]) -> dict[str, Score]:
    """Score each label that occurs in the gold."""
    return {
        name: f1(*(answers.set(answers.ne_missing(name), None) for answers in (gold, found)))
        for name in labels
        if name in gold
    }


def _table(table: str, title: str, by_label: dict[str, Score]) -> Scores:
    """Put the macro-average, the plain mean of the labels' F1, above their rows."""
    mean = sum(value for value, _ in by_label.values()) / max(len(by_label), 1)
    rows = {title: (mean, sum(count for _, count in by_label.values())), **by_label}
    return {(table, row): value for row, value in rows.items()}


def _matres_f1(pairs: pl.DataFrame) -> Score:
    """As Ning, Wu and Roth score it: VAGUE is no answer, in the gold and from the model."""
    found = pairs["type"].replace(_START_ORDER)
    return f1(*(orders.replace("VAGUE", None) for orders in (pairs["start_order"], found)))
