"""Train the relation model for languages that have no labels.

    uv run python scripts/multilingual_model.py hr=news/ hr=small.conllu de=... en=...

Give each pack corpora of several sizes. Each is read as if its language had no labels and only the
encoder's vectors, and its pack's own model says what should have been found. `--without hr` writes
the model that has not seen that language, as without-hr.npz, to measure it there: give it as
`--relation-model` to a build with a copy of the pack that lacks vectors.npz.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from verbgraph.kg.lang import load_pack
from verbgraph.kg.lang.files import MULTILINGUAL
from verbgraph.kg.lang.vectors import only_encoded, read_vectors
from verbgraph.kg.relations.learned import MODEL_FILE
from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.calibration import calibration
from verbgraph.kg.relations.learned.features import FeatureRows, PairFeatures
from verbgraph.kg.relations.learned.labels import NO_LABELS, PAIR
from verbgraph.kg.relations.learned.model import (
    ANY_LANGUAGE,
    Model,
    other_languages,
    pack_model,
    pack_vectors,
    write_model,
)
from verbgraph.kg.relations.learned.network import fit_network
from verbgraph.kg.relations.learned.training import Examples, answers
from verbgraph.kg.relations.learned.vectors import Vectors
from verbgraph.kg.relations.splits import reserved, unordered
from verbgraph.methods.relations.train import evidence_in, read_corpus

PAIRS = 8_000  # of each corpus, with its patterns and again without
CALIBRATED_FROM = 0.15
TRIAL_SEEDS, SEEDS = range(2), range(3)


def examples(code, path):
    """Describe a sample of the candidates. Their truth is the pack's label or probability."""
    pack = load_pack(code)
    model, others = pack_model(pack), other_languages(pack)
    corpus = evidence_in(*read_corpus(Path(path), pack), pack)
    teacher = PairFeatures(corpus, Knowledge(model.labels, pack_vectors(pack)), others)
    encoded = only_encoded(read_vectors(pack), corpus.verbs["lemma"])
    own = Knowledge(NO_LABELS, Vectors.of(encoded.lemmas, encoded.rows))
    judged = model.labels.filter("judged").select(unordered()).to_series().implode()
    invented = pl.any_horizontal(pl.col(PAIR).is_in(model.non_verbs))
    parts = []
    for seed, hits in enumerate((corpus.hits, corpus.hits.clear())):
        pupil = PairFeatures(replace(corpus, hits=hits), own, others)
        pairs = pupil.candidates().filter(~reserved())
        pairs = pairs[np.random.default_rng(seed).permutation(len(pairs))[:PAIRS]]
        chances = model.network.probabilities(teacher.rows(pairs).of(model.features))
        is_open = pairs.select(~unordered().is_in(judged) & ~invented).to_numpy()
        truth = np.maximum(chances * is_open, answers(pairs, model.labels))
        rows = pupil.rows(pairs)
        parts.append(Examples(pairs, rows.names, rows.values, truth))
    return Examples.joined(parts)


def fitted(languages, names, seeds):
    whole = Examples.joined(languages)
    drawn = np.random.default_rng(0).random((1, len(whole.pairs), 1)) < whole.truth
    return fit_network(whole.rows.of(names), drawn, seeds)


def models(by_language):
    """Return the model, under None, and under each code the one that has not seen that language.

    Each is corrected by the mean of what the other trial networks need on the language left out.
    """
    whole = Examples.joined(list(by_language.values()))
    varies = np.ptp(whole.values, axis=(0, 1)) > 0
    # Analogies need a language's own labels.
    names = [n for n, v in zip(whole.names, varies, strict=True) if v and "analogies" not in n]
    networks, corrections = {None: fitted(list(by_language.values()), names, SEEDS)}, {}
    for code, own in by_language.items():
        networks[code] = fitted(
            [e for e in by_language.values() if e is not own], names, TRIAL_SEEDS
        )
        rows = FeatureRows(names, own.rows.of(names))
        corrections[code] = calibration(networks[code], rows, own.truth, CALIBRATED_FROM)
    found = {}
    for code, network in networks.items():
        others = [correction for other, correction in corrections.items() if other != code]
        mean = replace(others[0], fits=np.mean([other.fits for other in others], axis=0))
        found[code] = Model(code or ANY_LANGUAGE, names, mean.applied(network), NO_LABELS, [])
    return found


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--without")
    given, parts = parser.parse_args(), {}
    for code, path in (corpus.split("=", 1) for corpus in given.corpora):
        parts.setdefault(code, []).append(examples(code, path))
    found = models({code: Examples.joined(own) for code, own in parts.items()})
    path = Path(f"without-{given.without}.npz") if given.without else MULTILINGUAL / MODEL_FILE
    write_model(path, found[given.without])


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
