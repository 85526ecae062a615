"""The figures of docs/quality.md that need a model trained without something.

    python -m bench.quality ablation CORPORA
    python -m bench.quality new-verbs CORPORA
    python -m bench.quality withheld CORPORA LANG GOLD.tsv...

CORPORA has a folder for each pack. `verbgraph eval relations` gives the other figures.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import average_precision_score
from threadpoolctl import threadpool_limits

from kg.evaluation import scores
from kg.lang import languages, load_pack
from kg.relations.learned.edges import scored
from kg.relations.learned.features import Pairs
from kg.relations.learned.labels import LEARNED, PAIR
from kg.relations.learned.matrices import Verbs
from kg.relations.learned.model import Model
from kg.relations.learned.network import fitted
from kg.relations.learned.training import answers, examples, trained
from kg.relations.splits import checksum_byte, unordered
from loaders.gold import read_gold
from scripts.relation_models import LABELS, knowledge, others, usage

CORPUS_ONLY = ("vectors", "analogies", "translations")
NEW_VERBS = 77  # of 256


class Study:
    def __init__(self, corpora):
        packs = {code: load_pack(code) for code in languages()}
        self.known = {code: knowledge(pack) for code, pack in packs.items()}
        self.usage = {code: usage(corpora, pack, self.known[code]) for code, pack in packs.items()}

    def without(self, unwanted):
        """Return what is known, less the labels that each language's expression picks."""
        return {
            code: replace(own, labels=own.labels.filter(~unwanted.get(code, pl.lit(False))))
            for code, own in self.known.items()
        }

    def examples(self, known):
        return [examples(self.usage[c], own, others(known, c)) for c, own in known.items()]

    def pairs(self, known, code):
        return Pairs(self.usage[code], known[code], others(known, code))

    def edges(self, known, codes):
        """Train, score, and of two rival relations keep the better, as refinement does."""
        rows = self.examples(known)
        networks = dict(zip(known, trained(rows), strict=True))
        rivals = pl.struct(unordered(), pl.col("relation").replace({"antonymy": "similarity"}))
        for code in codes:
            pairs = self.pairs(known, code)
            model = Model(code, rows[0].names, networks[code], known[code].labels, [])
            found = scored(pairs, pairs.candidates(), model)
            found = found.sort("confidence", "relation", descending=True, maintain_order=True)
            yield found.filter(rivals.is_first_distinct())


def test_labels(code):
    files = sorted((LABELS / "test").glob(f"{code}-*-1.tsv"))
    labels = pl.concat(read_gold(f).rows.with_columns(file=n) for n, f in enumerate(files))
    return labels.filter(pl.col("file") == pl.col("file").min().over(unordered())).drop("file")


def show(title, edges, gold, relations=LEARNED):
    marked = scores.marked(edges, gold, relations)
    cells = (
        "{relation} {f1:.2f} ({f1_low:.2f}-{f1_high:.2f}) P {precision:.2f}".format(**row)
        for row in scores.score_table(marked, gold, relations).iter_rows(named=True)
    )
    error, pairs = scores.calibration_error(marked), gold.select(unordered()).n_unique()
    print(
        f"{title}, {pairs:,} pairs, calibration error {error:.3f}", *cells, sep="\n  ", flush=True
    )


def ablation(study):
    """Average precision on the test pairs of all languages, without each group of features."""
    rows = study.examples(study.known)
    values, truth = (np.concatenate([getattr(r, a) for r in rows], 1) for a in ("values", "truth"))
    tests, right = [], []
    for code in study.known:
        known, gold = study.pairs(study.known, code), test_labels(code)
        pairs = gold.select(verb1=pl.min_horizontal(PAIR), verb2=pl.max_horizontal(PAIR))
        pairs = known.in_corpus(pairs).unique().sort(PAIR)
        tests.append(known.rows(pairs).values)
        right.append(answers(pairs, gold))
    tests, right = np.concatenate(tests, 1), np.concatenate(right, 1).reshape(-1, len(LEARNED))
    groups = np.array([name.partition(":")[0] for name in rows[0].names])
    print(f"{tests.shape[1]:,} pairs; chance", right.mean(axis=0).round(2))
    each = [(group,) for group in dict.fromkeys(groups.tolist())]
    for dropped in [(), *each, CORPUS_ONLY[1:], CORPUS_ONLY, ("patterns", "links", "distribution")]:
        kept = ~np.isin(groups, dropped)
        odds = fitted(values[..., kept], truth).log_odds(tests[..., kept]).reshape(right.shape)
        found = average_precision_score(right, odds, average=None)
        print(f"without {dropped}:", found.round(2), found.mean().round(3), flush=True)


def new_verbs(study):
    """Take every label of 30% of the verbs away, and score the test pairs that have such a verb."""
    new = {}
    for code, own in study.usage.items():
        verbs = Verbs.of(own.verbs["lemma"])
        lemmas = verbs.lemmas.filter(verbs.lots(2) < NEW_VERBS).implode()
        new[code] = pl.any_horizontal(pl.col(PAIR).is_in(lemmas))
    for title, known in (("known", study.known), ("new", study.without(new))):
        for code, edges in zip(known, study.edges(known, known), strict=True):
            show(f"{code}, {title} verbs", edges, test_labels(code).filter(new[code]))


def withheld(study, code, *paths):
    """Score the test half of each table, by a model that has no label for any of those pairs."""
    tables = {path: read_gold(Path(path)) for path in paths}
    halves = {path: gold.rows.filter(checksum_byte(1) >= 128) for path, gold in tables.items()}
    pairs = pl.concat(halves.values()).select(unordered()).to_series().implode()
    (edges,) = study.edges(study.without({code: unordered().is_in(pairs)}), [code])
    for path, half in halves.items():
        relations = [name for name in LEARNED if name in tables[path].relations]
        show(Path(path).name, edges, half, relations)
        show("with known verbs", edges, study.pairs(study.known, code).in_corpus(half), relations)


if __name__ == "__main__":
    figure, corpora, *arguments = sys.argv[1:]
    figures = {"ablation": ablation, "new-verbs": new_verbs, "withheld": withheld}
    with threadpool_limits(1):
        figures[figure](Study(Path(corpora)), *arguments)
