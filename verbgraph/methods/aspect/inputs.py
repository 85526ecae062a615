"""What the aspect step is given: labelled verbs, and the corpus as a `Study`."""

from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from verbgraph.corpus.words import count_with_uses
from verbgraph.kg.aspect.classifier import FOLDS, Labelled
from verbgraph.kg.aspect.evidence import COLUMNS, Evidence, gather
from verbgraph.kg.aspect.study import Study
from verbgraph.kg.aspect.text import TextCounter, sample_text
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack, load_pack
from verbgraph.kg.lang.aspect import (
    Cues,
    Labels,
    load_aspect_pairs,
    load_cues,
    load_noun_types,
    load_seeds,
)
from verbgraph.kg.lang.vectors import PackVectors, read_vectors
from verbgraph.kg.schema.aspect import IMPERFECTIVE, PERFECTIVE
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.loaders.aspect import read_labels, read_similarities
from verbgraph.loaders.corpus.files import find_files
from verbgraph.methods.aspect.model import read_model, same_scheme
from verbgraph.settings import Settings

USER = "user"
_WORD_LABELS = ("word", "label", "basis")


@dataclass(frozen=True)
class Inputs:
    lang: str
    gold: pl.DataFrame  # verb, aspect, basis: the user's table or model, or else the pack's verbs
    seeds: pl.DataFrame  # the pack's other verbs, where they are learned from beside a table
    examples: pl.DataFrame  # a model's evidence for its verbs
    similarities: pl.DataFrame | None
    cues: Cues
    vectors: PackVectors
    noun_types: pl.DataFrame  # word, label, basis
    grammatical_aspects: pl.DataFrame  # word, label, basis
    partners: pl.DataFrame  # imperfective, perfective, basis

    @property
    def labels(self) -> pl.DataFrame:
        return pl.concat([self.gold, self.seeds]).sort("verb")


def read_inputs(pack: LanguagePack, settings: Settings, reporter: Reporter) -> Inputs:
    own = settings.aspect
    seeds = _as_table(load_seeds(pack), ("verb", "aspect", "basis"))
    aspects, partners = load_aspect_pairs(pack)
    inputs = Inputs(
        lang=pack.code,
        gold=seeds,
        seeds=seeds.clear(),
        examples=COLUMNS.to_frame(),
        similarities=None,
        cues=load_cues(pack),
        vectors=read_vectors(pack),
        noun_types=_as_table(load_noun_types(pack), _WORD_LABELS),
        grammatical_aspects=_as_table(aspects, _WORD_LABELS),
        partners=_text_table(partners, (IMPERFECTIVE, PERFECTIVE, "basis")),
    )
    if own.model:
        gold, examples = read_model(Path(own.model), pack.code)
        inputs = replace(inputs, gold=gold, examples=examples)
    if own.gold:
        gold = read_labels(Path(own.gold), own.column, own.encoding, reporter)
        inputs = replace(inputs, gold=gold.with_columns(basis=pl.lit(USER)))
        if own.seeds or (own.seeds is None and settings.method == "best"):
            inputs = replace(inputs, seeds=seeds.join(gold, on="verb", how="anti"))
    if own.similarity:
        pairs = read_similarities(Path(own.similarity), own.encoding)
        inputs = replace(inputs, similarities=pairs)
    return inputs


def _as_table(labels: Labels, columns: tuple[str, ...]) -> pl.DataFrame:
    return _text_table([(word, *label) for word, label in sorted(labels.items())], columns)


def _text_table(rows: list[tuple[str, str, str]], columns: tuple[str, ...]) -> pl.DataFrame:
    return pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")


def make_study(
    counts: Counts,
    lexicon: Lexicon,
    uses: Uses,
    inputs: Inputs,
    settings: Settings,
    reporter: Reporter,
) -> Study:
    labelled = inputs.labels["verb"]
    verbs = pl.concat([lexicon.verbs.words["lemma"], labelled]).unique()
    # A search costs a pass over all uses. `best` knows the pack's rare verbs by their vectors.
    own = inputs.gold["verb"] if settings.aspect.gold else labelled.clear()
    searched = labelled if settings.method == "paper" and not settings.aspect.model else own
    with reporter.step("Gathering cues to aspect"):
        text = sample_text(counts, lexicon)
        evidence = gather(uses, text, verbs, searched, inputs.cues)
    if len(inputs.examples):
        if not same_scheme(inputs.examples, evidence.table):
            reporter.note(
                f"{settings.aspect.model} was trained on other tags or labels than this corpus "
                "has, so its classes are unreliable. Train it on a corpus that is parsed alike."
            )
        evidence = Evidence(pl.concat([evidence.table, inputs.examples]))
    names = uses.words.filter("name", kind="noun")["word"]
    study = Study(
        evidence=evidence,
        lexicon=lexicon,
        text=text,
        false_nouns=pl.concat([names, uses.function_words]),
        similarities=inputs.similarities,
        noun_labels=inputs.noun_types,
        vectors=inputs.vectors,
        examples=labelled,
        method=settings.method,
        settings=settings.aspect,
    )
    if settings.aspect.gold and (missing := missing_verbs(study, inputs)):
        reporter.note(f"Left out, as the corpus lacks them: {', '.join(missing)}.")
    if settings.aspect.similarity and study.members.is_empty():
        reporter.note(f"{settings.aspect.similarity} has too few of the corpus's frequent nouns.")
    return study


def missing_verbs(study: Study, inputs: Inputs) -> list[str]:
    return sorted(set(inputs.gold["verb"]) - set(study.evidence.verbs))


def tested_verbs(study: Study, inputs: Inputs) -> Labelled:
    """Return the gold verbs that the corpus has."""
    gold = study.labelled(inputs.gold)
    return gold.only(gold.rows < len(study.evidence.uses))


def class_sizes(study: Study, labels: pl.DataFrame) -> dict[str, int]:
    """Count each class's verbs that the corpus has."""
    found = labels.join(study.evidence.uses, on="verb", how="semi")
    return dict(found["aspect"].value_counts().sort("aspect").iter_rows())


def named_sizes(sizes: dict[str, int]) -> str:
    return ", ".join(f"{name} ({size})" for name, size in sizes.items())


def note_small_classes(sizes: dict[str, int], reporter: Reporter) -> None:
    if small := {name: size for name, size in sizes.items() if size < FOLDS}:
        reporter.note(f"Too small to have a verb in each of {FOLDS} folds: {named_sizes(small)}.")


def study_corpus(
    corpus: Paths, lang: AnyPath, settings: Settings, reporter: Reporter, scheduler: str | None
) -> tuple[Study, Inputs]:
    if settings.aspect.model:
        raise InputError("Only a build uses a stored model.", "Give a gold table instead.")
    pack = load_pack(lang)
    inputs = read_inputs(pack, settings, reporter)
    files = find_files(as_paths(corpus), reporter)
    counted = count_with_uses("aspect", TextCounter(), files, pack, settings, reporter, scheduler)
    return make_study(*counted, inputs, settings, reporter), inputs
