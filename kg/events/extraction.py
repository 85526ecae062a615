"""Extraction, in the order of the paper's section 4: events, their classes, their relations."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from verbgraph.kg.events.decoding import RELATIONS, consistent_relations
from verbgraph.kg.events.encoding import Matrix
from verbgraph.kg.events.model import NO_EVENT, EventModel
from verbgraph.kg.events.pairs import event_pairs
from verbgraph.kg.events.results import as_annotations, numbered_ids
from verbgraph.kg.events.texts import Texts, with_classes
from verbgraph.kg.events.words import MAY_BE_EVENT
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.kg.timelines.dates import with_calendar
from verbgraph.kg.times.finding import find_times
from verbgraph.kg.times.grammar import TimeGrammar


@dataclass(frozen=True)
class Extractor:
    model: EventModel
    grammar: TimeGrammar
    consistent: bool  # decode each sentence as a whole, and not each pair alone
    neighbours: bool = False  # also relate the events of adjacent sentences

    def annotate(self, texts: Texts, kept: pl.DataFrame | None = None) -> Annotations:
        """Find events, or take the `kept` ones, and relate them to each other and to dates."""
        words = texts.words(self.model.recipe, self.grammar)
        if kept is None:
            events = self.identify(words, words.select(MAY_BE_EVENT.arg_true()).to_series())
        else:
            events = texts.locate_events(kept)
        events = self.classify(words, events)
        times = find_times(words, texts.documents, self.grammar)
        links = self.relate(with_classes(words, events), events.drop_nulls("row"), times)
        return as_annotations(texts, words, events, times, links)

    def identify(self, words: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
        """Return the events among the words of those rows."""
        found = words.select("row", "sentence", "text", "start", "end", word="form")[rows]
        features = self.model.recipe.word_features(words, rows)
        confidence = self.model.identifier.probabilities(features)[:, 1]
        found = found.with_columns(pl.lit(None, pl.String).alias("class"), confidence=confidence)
        return found.filter(confidence > 0.5).with_columns(id=numbered_ids("e"))

    def classify(self, words: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
        """Give a class to each event that lacks one."""
        lacking = (events["class"].is_null() & events["row"].is_not_null()).arg_true()
        features = self.model.recipe.word_features(words, events["row"].gather(lacking))
        labels = pl.Series(self.model.classifier.labels)
        scores = np.where(labels == NO_EVENT, -1, self.model.classifier.probabilities(features))
        classes = labels.gather(scores.argmax(axis=1))
        return events.with_columns(events["class"].clone().scatter(lacking, classes))

    def relate(
        self, words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame
    ) -> pl.DataFrame:
        """Return links. Their ends are places in `events`, and after those in `times`."""
        pairs = event_pairs(events, self.neighbours)
        features = self.model.recipe.pair_features(words, pairs)
        dated = _dated_events(events, times)
        links = pl.concat([pairs, dated], how="diagonal")
        by_rule = dated["link"].to_numpy()[:, None] == np.array(RELATIONS)
        probabilities = np.vstack([self.model.relator.probabilities(features), by_rule])

        if self.consistent:
            ends = links.select("source", "target").to_numpy().astype(np.intp)
            chosen = consistent_relations(ends, probabilities, _bounds(len(events), times))
        else:
            chosen = probabilities.argmax(axis=1)
        links = links.with_columns(
            type=pl.Series(RELATIONS).gather(chosen),
            likelihood=probabilities[np.arange(len(links)), chosen],
        )
        # A rule's link is as sure as its event, and is dropped if the calendar forbids it.
        return links.filter(pl.col("link").is_null() | (pl.col("link") == pl.col("type"))).select(
            "source",
            "target",
            "type",
            confidence=pl.when(pl.col("link").is_null()).then("likelihood").otherwise("confidence"),
        )


def _dated_events(events: pl.DataFrame, times: pl.DataFrame) -> pl.DataFrame:
    """Pair each date with the event that it modifies."""
    dates = times.select("link", row="governor").with_row_index("target", len(events))
    return (
        dates.drop_nulls()
        .join(events.select("row", "confidence").with_row_index("source"), on="row")
        .select("source", "target", "link", "confidence")
        .sort("source", "target")
    )


def _bounds(events: int, times: pl.DataFrame) -> Matrix:
    """Return each interval's start and end, as ranks in the calendar. An event's are unknown."""
    spans = with_calendar(times)
    ranks = pl.concat([spans["earliest"], spans["latest"]]).rank("dense").cast(pl.Float32)
    return np.vstack([np.full((events, 2), np.nan, np.float32), ranks.to_numpy().reshape(2, -1).T])
