"""Annotated documents, parsed and ready to train and score event models on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import Paths, as_paths
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.events.labels import Labelled, label_texts
from verbgraph.kg.events.model import EventModel, Recipe
from verbgraph.kg.events.scoring import Scores, score
from verbgraph.kg.events.texts import Texts
from verbgraph.kg.events.training import train
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.loaders.annotated import read_as_marked
from verbgraph.loaders.matres import read_matres
from verbgraph.methods.events.annotate import parse_for_events
from verbgraph.methods.events.model import load_grammar, make_extractor

_SILVER_WEIGHT = 0.15


@dataclass(frozen=True)
class TrainingCorpus:
    annotations: Annotations
    gold: int  # how many documents come before the silver ones
    matres: pl.DataFrame | None
    texts: Texts
    pack: LanguagePack

    @classmethod
    def of(
        cls,
        gold: Annotations,
        silver: Paths,
        matres: Paths,
        pack: LanguagePack,
        parser: str | None,
        reporter: Reporter,
        encoding: str = "utf-8",
    ) -> "TrainingCorpus":
        if gold.events.is_empty():
            raise InputError(
                "The documents have no events.",
                'Give TimeML with EVENT elements, or event JSONL with "events".',
            )
        orders = pl.concat(map(read_matres, files)) if (files := as_paths(matres)) else None
        if orders is not None and set(orders["document"]).isdisjoint(gold.documents["id"]):
            raise InputError("`matres=` names none of the documents.", "Give its TimeML files too.")
        weak = read_as_marked(as_paths(silver), reporter, encoding)
        refuse_overlap(weak.documents, gold.documents)
        both = Annotations.joined([gold, replace(weak, links=weak.links.clear())])
        texts = parse_for_events(both, pack, parser, reporter)
        return cls(both, len(gold.documents), orders, texts, pack)

    def rows(self) -> pl.Series:
        return pl.int_range(len(self.texts.documents), dtype=pl.UInt32, eager=True)

    def labelled(self, recipe: Recipe) -> Labelled:
        weight = pl.when(pl.col("text") < self.gold).then(1.0).otherwise(_SILVER_WEIGHT)
        words = self.texts.words(recipe, load_grammar(self.pack)).with_columns(weight=weight)
        return label_texts(self.texts, words, self.annotations, self.matres)

    def score(self, model: EventModel, labelled: Labelled, tested: pl.Series) -> Scores:
        extractor = make_extractor(self.pack, model)
        return score(extractor, self.texts, labelled, tested)

    def validate(
        self, recipe: Recipe, splits: Sequence[pl.Series], reporter: Reporter
    ) -> list[Scores]:
        """Score the documents that each split marks, with a model that is trained on the rest."""
        labelled, rows, scores = self.labelled(recipe), self.rows(), []
        with reporter.step(f"Scoring {recipe.classifier}", len(splits)) as advance:
            for tested in (marked.arg_true() for marked in splits):
                model = train(recipe, labelled, rows.filter(~rows.is_in(tested.implode())))
                scores.append(self.score(model, labelled, tested))
                advance(len(scores))
        return scores


def refuse_overlap(some: pl.DataFrame, others: pl.DataFrame) -> None:
    for column in ("id", "text"):
        if len(shared := some.join(others, on=column, how="semi")):
            raise InputError(
                f"The {column} of the document {shared['id'][0]!r} is in two sets.",
                "Keep training, silver and test documents apart, each with an id of its own.",
            )
