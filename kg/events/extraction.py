"""Extraction, in the order of the paper's section 4: events, their classes, their relations."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from verbgraph.kg.events.factuality import factuality
from verbgraph.kg.events.model import NO_EVENT, EventModel
from verbgraph.kg.events.results import as_annotations, numbered_ids
from verbgraph.kg.events.texts import Texts, with_classes
from verbgraph.kg.events.timeline import link_documents, link_sentences
from verbgraph.kg.events.timeline_cues import TimelineCues
from verbgraph.kg.events.words import MAY_BE_EVENT
from verbgraph.kg.schema.events import POSITIVE
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.kg.times.finding import find_times
from verbgraph.kg.times.grammar import TimeGrammar


@dataclass(frozen=True)
class Extractor:
    model: EventModel
    grammar: TimeGrammar
    cues: TimelineCues
    consistent: bool = False  # decode even the paper's relations so that they can all hold
    neighbours: bool = False  # also relate the events of adjacent sentences

    def annotate(self, texts: Texts, kept: pl.DataFrame | None = None) -> Annotations:
        """Find events, or take the `kept` ones, and relate them to each other and to dates."""
        words = texts.words(self.model.recipe, self.grammar)
        if kept is None:
            events = self.identify(words, words.select(MAY_BE_EVENT.arg_true()).to_series())
        else:
            events = texts.locate_events(kept)
        events = self.classify(words, events)
        events = self.with_factuality(words, events)
        if kept is None:
            events = self.drop_negated(events).with_columns(id=numbered_ids("e"))
        times = find_times(words, texts.documents, self.grammar)
        placed = events.drop_nulls("row")
        links = self.relate(with_classes(words, events), placed, times, texts.documents["date"])
        return as_annotations(texts, words, events, times, links)

    def identify(self, words: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
        """Return the events among the words of those rows."""
        found = words.select("row", "sentence", "text", "start", "end", word="form")[rows]
        features = self.model.recipe.word_features(words, rows)
        confidence = self.model.identifier.probabilities(features)[:, 1]
        found = found.with_columns(pl.lit(None, pl.String).alias("class"), confidence=confidence)
        return found.filter(confidence > 0.5)

    def classify(self, words: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
        """Give a class to each event that lacks one."""
        lacking = (events["class"].is_null() & events["row"].is_not_null()).arg_true()
        features = self.model.recipe.word_features(words, events["row"].gather(lacking))
        labels = pl.Series(self.model.classifier.labels)
        scores = np.where(labels == NO_EVENT, -1, self.model.classifier.probabilities(features))
        classes = labels.gather(scores.argmax(axis=1))
        return events.with_columns(events["class"].clone().scatter(lacking, classes))

    def with_factuality(self, words: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
        """Add each event's tense, and its polarity and modality unless its file gave a polarity."""
        found = factuality(words, self.cues, self.grammar.file.tense.rules).select(
            pl.all().gather(events["row"])
        )
        if "polarity" not in events.columns:
            return events.hstack(found)
        unstated = pl.col("polarity").is_null()
        return events.with_columns(
            *found.drop("polarity", "modality"),
            polarity=pl.col("polarity").fill_null(found["polarity"]),
            modality=pl.coalesce("modality", pl.when(unstated).then(found["modality"])),
        )

    def drop_negated(self, events: pl.DataFrame) -> pl.DataFrame:
        """Leave out negated events, if the pack follows the paper's definition of an event."""
        return events.filter(polarity=POSITIVE) if self.cues.only_what_happens else events

    def relate(
        self, words: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame, dates: pl.Series
    ) -> pl.DataFrame:
        """Return links, as `link_documents` describes them."""
        if self.model.recipe.method == "best":
            return link_documents(
                self.model, self.cues, words, events, times, dates, self.neighbours
            )
        return link_sentences(self.model, words, events, times, self.neighbours, self.consistent)
