"""The accuracy and the calibration of aspect classes.

uv run python -m bench.aspect_quality CORPORA GOLD [accuracy|confidence]

CORPORA has the folders de, hr and en. GOLD has de-95-verbs.tsv and de-egg-clauses.tsv.
"""

import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
from verbgraph.kg.aspect.tables import PREDICTED, classify
from verbgraph.kg.base.progress import SILENT

import verbgraph
from bench.home import scratch_home
from verbgraph.methods.aspect.inputs import study_corpus

# Egg et al.'s `activity` is bounded and takes time, and their `unbounded` is Vendler's activity.
EGG_CLASSES = {
    "stative": "state",
    "unbounded": "activity",
    "activity": "accomplishment",
    "accompl": "accomplishment",
    "achieve": "achievement",
    "semelfact": "achievement",
}


def egg_verbs(gold, home):
    """Give each verb the class of most of its unambiguous clauses, and leave out ties."""
    clauses = pl.read_csv(gold / "de-egg-clauses.tsv", separator="\t", quote_char=None)
    classes = clauses.select("verb", pl.col("class").replace_strict(EGG_CLASSES, default=None))
    verbs = classes.drop_nulls().group_by("verb").agg(pl.col("class").mode())
    verbs.filter(pl.col("class").list.len() == 1).explode("class").write_csv(home / "egg.csv")
    return verbgraph.AspectSettings(gold=home / "egg.csv")


def gold_tables(gold, home):
    papers = verbgraph.AspectSettings(gold=gold / "de-95-verbs.tsv", column="MR")
    return {"95 verbs": papers, "Egg et al.": egg_verbs(gold, home)}


def show_score(title, corpus, method, aspect, shuffles):
    settings = verbgraph.Settings(method, aspect=aspect)
    s = verbgraph.evaluate_aspect(corpus, corpus.name, settings=settings).score(shuffles)
    print(
        f"{title:20} {method:5} {s.verbs:5} verbs, {len(s.missing):2} missing, {s.seed_verbs:4} "
        f"seeds: accuracy {s.accuracy:.3f}, kappa {s.kappa:.3f}, majority {s.majority:.3f}",
        *([f"shuffled {s.chance:.3f}, p {s.p_value:.2f}"] if shuffles else []),
        flush=True,
    )


def accuracy(corpora, gold, home):
    for title, aspect in gold_tables(gold, home).items():
        for method in ("paper", "best"):
            for seeds in (False, True):
                shuffles = 99 if title == "95 verbs" and seeds == (method == "best") else 0
                show_score(title, corpora / "de", method, replace(aspect, seeds=seeds), shuffles)
    for lang in ("de", "hr", "en"):
        for method in ("paper", "best"):
            show_score(f"the {lang} pack", corpora / lang, method, verbgraph.AspectSettings(), 0)


def confidence(corpora, gold, home):
    """Compare the confidence of a build's predictions with how often they are right."""
    tests = gold_tables(gold, home) | {"a third of the pack": verbgraph.AspectSettings()}
    for title, aspect in tests.items():
        settings = verbgraph.Settings(aspect=aspect)
        study, inputs = study_corpus(corpora / "de", "de", settings, SILENT, None)
        test = inputs.gold if aspect.gold else inputs.gold.gather_every(3)
        found = classify(study, inputs.labels.join(test, on="verb", how="anti"))
        if title == "Egg et al.":
            found = found.with_columns(pl.col("aspect").str.strip_suffix("_affected_subject"))
        rows = found.filter(basis=PREDICTED).join(test, on="verb")
        bands = rows.group_by(band=(pl.col("confidence") * 5).floor().clip(2, 4)).agg(
            pl.len(),
            pl.mean("confidence"),
            right=(pl.col("aspect") == pl.col("aspect_right")).mean(),
        )
        for _, verbs, stated, right in bands.sort("confidence").iter_rows():
            print(f"{title:20} {verbs:4} verbs: confidence {stated:.2f}, right {right:.2f}")


JOBS = {job.__name__: job for job in (accuracy, confidence)}

if __name__ == "__main__":
    corpora, gold, *names = sys.argv[1:]
    with scratch_home() as home:
        for name in names or JOBS:
            JOBS[name](Path(corpora), Path(gold), home)
