"""Train the packs' relation models from `labels/`.

    uv run python scripts/relation_models.py CORPORA

CORPORA has a folder for each pack (hr, de, en). docs/relation-model.md describes the models.
"""

import sys
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from pathlib import Path

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from verbgraph.kg.lang import languages_with_vectors, load_pack
from verbgraph.kg.relations.learned import MODEL_FILE
from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.calibration import calibration
from verbgraph.kg.relations.learned.features import FeatureRows
from verbgraph.kg.relations.learned.labels import (
    PAIR,
    complete_labels,
    distinct_pairs,
    merge_labels,
)
from verbgraph.kg.relations.learned.model import Model, pack_vectors, write_model
from verbgraph.kg.relations.learned.training import (
    Sources,
    answers,
    fit_to_languages,
    judged_examples,
    with_taught,
)
from verbgraph.kg.relations.splits import reserved, unordered
from verbgraph.loaders.gold import read_gold
from verbgraph.methods.relations.train import evidence_in, read_corpus

LABELS = Path(__file__).parent.parent / "labels"
# The calibration samples were drawn from the pairs of which the network was at least so sure.
SAMPLED_FROM = 0.15
# Each calibration sample, and the round of hidden verbs that it was drawn in.
SAMPLES = {"calibration": None, "calibration-new": 0, "calibration-unknown": 1}
NONE = pl.lit(False)


def labels(code, kind):
    rows = read_gold(LABELS / f"{code}-{kind}.tsv").rows.filter(~reserved())
    return complete_labels(rows.with_columns(judged=kind != "named"))


def knowledge(pack):
    tables = (labels(pack.code, kind) for kind in ("named", "judged", "reviewed"))
    return Knowledge(reduce(merge_labels, tables), pack_vectors(pack))


def non_verbs(code):
    return (LABELS / f"{code}-non-verbs.txt").read_text("utf-8").splitlines()


@dataclass(frozen=True)
class Study:
    """By language: what is known of its verbs, and how its corpus uses them."""

    known: dict
    corpora: dict

    @classmethod
    def of(cls, corpora):
        known, evidence = {}, {}
        for code in languages_with_vectors():
            pack = load_pack(code)
            known[code] = knowledge(pack)
            counts, lexicon, uses = read_corpus(corpora / code, pack)
            verbs = pl.concat(known[code].labels.select(PAIR).get_columns())
            evidence[code] = evidence_in(
                counts, lexicon.widened(verbs, non_verbs(code)), uses, pack
            )
        return cls(known, evidence)

    def without(self, unwanted):
        """Forget the labels that each language's expression picks."""
        known = {
            code: replace(own, labels=own.labels.filter(~unwanted.get(code, NONE)))
            for code, own in self.known.items()
        }
        return replace(self, known=known)

    @cached_property
    def sources(self):
        return {
            code: Sources(self.corpora[code], own, [k for k in self.known.values() if k is not own])
            for code, own in self.known.items()
        }

    def examples(self, code):
        sources = self.sources[code]
        samples = pl.concat(labels(code, kind) for kind in SAMPLES)
        spared = unordered().is_in(samples.select(unordered()).to_series().implode())
        return with_taught(judged_examples(sources, labels(code, "reviewed")), sources, spared)

    def network(self):
        return fit_to_languages([self.examples(code) for code in self.known])

    def model(self, code, network, unwanted=NONE):
        """Calibrate on samples of the network's own edges, which serve for nothing else."""
        sources, values, truth = self.sources[code], [], []
        for kind, hiding in SAMPLES.items():
            known = sources.known if hiding is None else sources.rounds[hiding][0]
            judged = labels(code, kind).filter(~unwanted)
            pairs = known.in_corpus(distinct_pairs(judged))
            rows = known.rows(pairs)
            values.append(rows.values)
            truth.append(answers(pairs, judged))
        rows, truth = FeatureRows(rows.names, np.concatenate(values, 1)), np.concatenate(truth, 1)
        network = calibration(network, rows, truth, SAMPLED_FROM).applied(network)
        return Model(code, rows.names, network, self.known[code].labels, non_verbs(code))


def main(corpora):
    study = Study.of(corpora)
    network = study.network()
    for code in languages_with_vectors():
        write_model(load_pack(code).folder / MODEL_FILE, study.model(code, network))


if __name__ == "__main__":
    with threadpool_limits(1):
        main(Path(sys.argv[1]))
