"""The quality of aspect classes, of Croatian's grammatical aspect and of the types of nouns.

python -m bench.aspect_quality CORPORA GOLD [accuracy|confidence|genres|grammatical|nouns]

CORPORA has the folders de, hr and en. GOLD has de-95-verbs.tsv and de-egg-clauses.tsv.
"""

import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import polars as pl

import verbgraph
from bench.home import scratch_home
from verbgraph.kg.aspect.nouns import type_nouns
from verbgraph.kg.aspect.partners import aspect_partners, grammatical_aspects
from verbgraph.kg.aspect.tables import classify
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.schema.aspect import INFERRED, PREDICTED
from verbgraph.methods.aspect.inputs import read_inputs, study_corpus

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


def show_score(title, corpus, method, aspect):
    settings = verbgraph.Settings(method, aspect=aspect)
    s = verbgraph.evaluate_aspect(corpus, corpus.name, settings=settings).score(0)
    print(
        f"{title:20} {method:5} {s.verbs:5} verbs, {len(s.missing):2} missing, {s.seed_verbs:4} "
        f"seeds: accuracy {s.accuracy:.3f}, kappa {s.kappa:.3f}, majority {s.majority:.3f}",
        flush=True,
    )


def accuracy(corpora, gold, home):
    for title, aspect in gold_tables(gold, home).items():
        for method in ("paper", "best"):
            for seeds in {False, method == "best"}:
                show_score(title, corpora / "de", method, replace(aspect, seeds=seeds))
    for lang in ("de", "hr", "en"):
        show_score(f"the {lang} pack", corpora / lang, "best", verbgraph.AspectSettings())


def confidence(corpora, gold, home):
    """Compare the confidence of a build's predictions with how often they are right."""
    for title, aspect in gold_tables(gold, home).items():
        settings = verbgraph.Settings(aspect=aspect)
        study, inputs = study_corpus(corpora / "de", "de", settings, SILENT, None)
        test = inputs.gold
        found = classify(study, inputs.labels.join(test, on="verb", how="anti"))
        if title == "Egg et al.":
            found = found.with_columns(pl.col("aspect").str.strip_suffix("_affected_subject"))
        rows = found.filter(pl.col("basis").is_in([PREDICTED, INFERRED])).join(test, on="verb")
        bands = rows.group_by(band=(pl.col("confidence") * 5).floor().clip(2, 4)).agg(
            pl.len(),
            pl.mean("confidence"),
            right=(pl.col("aspect") == pl.col("aspect_right")).mean(),
        )
        for _, verbs, stated, right in bands.sort("confidence").iter_rows():
            print(f"{title:20} {verbs:4} verbs: confidence {stated:.2f}, right {right:.2f}")


def genres(corpora, gold, home):
    """Classify each Croatian genre alone, and compare the verbs that have no label."""
    found = {}
    for path in sorted((corpora / "hr").iterdir()):
        study, inputs = study_corpus(path, "hr", verbgraph.Settings(), SILENT, None)
        classes = classify(study, inputs.labels).join(inputs.labels, on="verb", how="anti")
        found[path.name] = classes.join(study.evidence.uses, on="verb").filter(
            pl.col("count") >= 20
        )
    for first, second in combinations(found, 2):
        both = found[first].join(found[second], on="verb")
        agreement = (both["aspect"] == both["aspect_right"]).mean()
        print(f"{first} and {second}: {agreement:.3f} of {len(both)} verbs")


def grammatical(corpora, gold, home):
    """Score the inferred grammatical aspects and partners on samples that were labelled later."""
    labels = Path(__file__).parents[1] / "labels" / "test"
    aspects, pairs = (
        pl.read_csv(labels / f"hr-{name}.tsv", separator="\t")
        for name in ("grammatical-aspect", "aspect-pairs")
    )
    inputs = read_inputs(load_pack("hr"), verbgraph.Settings(), SILENT)
    verbs = pl.concat([aspects["verb"], pairs["imperfective"], pairs["perfective"]]).unique()
    found = grammatical_aspects(verbs, inputs.grammatical_aspects, inputs.vectors)
    scored = aspects.join(found, left_on="verb", right_on="word")
    print(f"aspect: {(scored['aspect'] == scored['label']).mean():.3f} of {len(scored)} verbs")
    partners = aspect_partners(found, inputs.partners, inputs.vectors)
    scored = pairs.join(partners, on=["imperfective", "perfective"])
    print(f"partners: {scored['right'].mean():.3f} of {len(scored)} pairs")


def noun_quality(study):
    """Hide each fifth of the pack's nouns in turn, and predict their types."""
    labels = study.noun_labels.filter(pl.col("word").is_in(study.fillers["noun"].implode()))
    right = 0
    for fold in range(5):
        hidden = labels.gather_every(5, fold)
        shown = labels.join(hidden, on="word", how="anti")
        found = type_nouns(study.fillers, study.noun_vectors, study.evidence, shown)
        right += len(hidden.join(found, on=["word", "label"]))
    return f"{right / len(labels):.3f} of {len(labels)} types right"


def nouns(corpora, gold, home):
    for lang in ("de", "hr", "en"):
        study, _ = study_corpus(corpora / lang, lang, verbgraph.Settings(), SILENT, None)
        print(f"{lang}: {noun_quality(study)}")


JOBS = {job.__name__: job for job in (accuracy, confidence, genres, grammatical, nouns)}

if __name__ == "__main__":
    corpora, gold, *names = sys.argv[1:]
    with scratch_home() as home:
        for name in names or JOBS:
            JOBS[name](Path(corpora), Path(gold), home)
