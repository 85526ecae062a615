"""The figures of docs/quality.md that need a model trained without something.

    python -m bench.quality ablation CORPORA
    python -m bench.quality new-verbs CORPORA
    python -m bench.quality withheld CORPORA LANG GOLD.tsv...

CORPORA has a folder for each pack. `verbgraph eval relations` gives the other figures.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import average_precision_score
from threadpoolctl import threadpool_limits

from scripts.relation_models import LABELS, Study
from verbgraph.kg.relations import validation
from verbgraph.kg.relations.learned.edges import score_pairs
from verbgraph.kg.relations.learned.labels import LEARNED, PAIR, distinct_pairs
from verbgraph.kg.relations.learned.matrices import Verbs
from verbgraph.kg.relations.learned.training import Examples, answers, fit_to_languages
from verbgraph.kg.relations.splits import checksum_byte, unordered
from verbgraph.loaders.gold import read_gold

CORPUS = ("patterns", "links", "distribution", "usage")
# An unknown verb has analogies only through its usage vector, so they go with the corpus.
ABLATIONS = [(), CORPUS, ("analogies", "translations"), (*CORPUS, "analogies")]
NEW_VERBS = 77  # of 256


def retrained(study, unwanted):
    """Train without the labels that each language's expression picks, and score those pairs.

    Of two rival relations the better is kept, as in refinement.
    """
    study = study.without(unwanted)
    network = study.network()
    rivals = pl.struct(unordered(), pl.col("relation").replace({"antonymy": "similarity"}))
    for code, picked in unwanted.items():
        known = study.sources[code].known
        found = score_pairs(
            known, known.candidates().filter(picked), study.model(code, network, picked)
        )
        found = found.sort("confidence", "relation", descending=True, maintain_order=True)
        yield code, found.filter(rivals.is_first_distinct())


def test_labels(code):
    files = [LABELS / "test" / f"{code}-{sample}-1.tsv" for sample in ("edges", "hits", "earlier")]
    labels = pl.concat(read_gold(f).rows.with_columns(file=n) for n, f in enumerate(files))
    return labels.filter(pl.col("file") == pl.col("file").min().over(unordered())).drop("file")


def show(title, edges, gold, relations=LEARNED):
    marked = validation.marked(edges, gold, relations)
    cells = (
        "{relation} {f1:.2f} ({f1_low:.2f}-{f1_high:.2f}) P {precision:.2f}".format(**row)
        for row in validation.score_table(marked, gold, relations).iter_rows(named=True)
    )
    error, pairs = validation.calibration_error(marked), gold.select(unordered()).n_unique()
    low, high = validation.calibration_interval(marked)
    print(f"{title}: {pairs:,} pairs, {marked['right'].count():,} judged edges")
    print(f"  calibration error {error:.3f} ({low:.3f}-{high:.3f})", *cells, sep="\n  ", flush=True)


def ablation(study):
    """Average precision on the test pairs of all languages, without some groups of features.

    The pairs are scored as they are, and again with one of their verbs hidden from the pack.
    """
    rows = [study.examples(code) for code in study.known]
    tests = {"known": [], "unknown": []}
    for code, sources in study.sources.items():
        gold = test_labels(code)
        for features, picked in [(sources.known, pl.lit(True)), *sources.rounds[1:]]:
            pairs = features.in_corpus(distinct_pairs(gold)).filter(picked)
            found = Examples(pairs, [], features.rows(pairs).values, answers(pairs, gold))
            tests["known" if features is sources.known else "unknown"].append(found)
    for dropped in ABLATIONS:
        show_without(dropped, rows, {kind: Examples.joined(own) for kind, own in tests.items()})


def show_without(dropped, rows, tests):
    kept = ~np.isin([name.partition(":")[0] for name in rows[0].names], dropped)
    fewer = [Examples(own.pairs, [], own.values[..., kept], own.truth) for own in rows]
    network = fit_to_languages(fewer, seeds=range(1))
    for kind, test in tests.items():
        right = test.truth.reshape(-1, len(LEARNED))
        odds = network.log_odds(test.values[..., kept]).reshape(right.shape)
        found = average_precision_score(right, odds, average=None)
        print(
            f"without {dropped}, {len(test.pairs):,} {kind}:", found.round(2), f"{found.mean():.3f}"
        )
        print("  chance:", right.mean(axis=0).round(2), flush=True)


def with_a_new_verb(study):
    """Pick the pairs of 30% of each language's verbs."""
    new = {}
    for code, own in study.corpora.items():
        verbs = Verbs.of(own.verbs["lemma"])
        lemmas = verbs.lemmas.filter(verbs.lots(2) < NEW_VERBS).implode()
        new[code] = pl.any_horizontal(pl.col(PAIR).is_in(lemmas))
    return new


def new_verbs(study):
    """`hits` was drawn without a model, and `new` from this model's own edges."""
    new = with_a_new_verb(study)
    for code, edges in retrained(study, new):
        for sample in ("hits-agreed", "new-1"):
            gold = read_gold(LABELS / "test" / f"{code}-{sample}.tsv").rows
            show(f"{code}-{sample}", edges, gold.filter(new[code]))


def withheld(study, code, *paths):
    """Score the test half of each table, by a model that has no label for any of those pairs."""
    tables = {path: read_gold(Path(path)) for path in paths}
    halves = {path: gold.rows.filter(checksum_byte(1) >= 128) for path, gold in tables.items()}
    pairs = pl.concat(halves.values()).select(unordered()).to_series().implode()
    ((_, edges),) = retrained(study, {code: unordered().is_in(pairs)})
    for path, half in halves.items():
        relations = [name for name in LEARNED if name in tables[path].relations]
        show(Path(path).name, edges, half, relations)
        show("with known verbs", edges, study.sources[code].known.in_corpus(half), relations)


if __name__ == "__main__":
    figure, corpora, *arguments = sys.argv[1:]
    figures = {"ablation": ablation, "new-verbs": new_verbs, "withheld": withheld}
    with threadpool_limits(1):
        figures[figure](Study.of(Path(corpora)), *arguments)
