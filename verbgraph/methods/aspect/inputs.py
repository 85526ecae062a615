"""What the aspect step is given: labelled verbs, and the corpus as a `Study`."""

from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from verbgraph.corpus.words import count_for_step
from verbgraph.kg.aspect.classifier import FOLDS
from verbgraph.kg.aspect.counts import AspectCounter
from verbgraph.kg.aspect.evidence import COLUMNS, Evidence, gather
from verbgraph.kg.aspect.study import Study
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack, load_pack
from verbgraph.kg.lang.aspect import load_cues, load_seeds
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.loaders.aspect import read_labels, read_similarities
from verbgraph.loaders.corpus.files import find_files
from verbgraph.methods.aspect.model import read_model, same_scheme
from verbgraph.settings import Settings

USER = "user"
_LABELS = {"verb": pl.String, "aspect": pl.String, "basis": pl.String}


@dataclass(frozen=True)
class Inputs:
    lang: str
    gold: pl.DataFrame  # verb, aspect, basis: the user's table or model, or else the pack's verbs
    seeds: pl.DataFrame  # the pack's other verbs, where they are learned from beside a table
    examples: pl.DataFrame  # a model's evidence for its verbs
    similarities: pl.DataFrame | None

    @property
    def labels(self) -> pl.DataFrame:
        return pl.concat([self.gold, self.seeds]).sort("verb")


def read_inputs(pack: LanguagePack, settings: Settings, reporter: Reporter) -> Inputs:
    own = settings.aspect
    rows = [(verb, *label) for verb, label in sorted(load_seeds(pack).items())]
    seeds = pl.DataFrame(rows, _LABELS, orient="row")
    inputs = Inputs(pack.code, seeds, seeds.clear(), pl.DataFrame(schema=COLUMNS), None)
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


def make_study(
    counts: Counts, lexicon: Lexicon, inputs: Inputs, settings: Settings, reporter: Reporter
) -> Study:
    with reporter.step("Sampling each verb's uses"):
        evidence, text = gather(counts, lexicon, inputs.labels["verb"])
    if len(inputs.examples):
        if not same_scheme(inputs.examples, evidence.table):
            reporter.note(
                f"{settings.aspect.model} was trained on other tags or labels than this corpus "
                "has, so its classes are unreliable. Train it on a corpus that is parsed alike."
            )
        evidence = Evidence(pl.concat([evidence.table, inputs.examples]))
    study = Study(evidence, lexicon, text, inputs.similarities, settings.method, settings.aspect)
    if settings.aspect.gold and (missing := missing_verbs(study, inputs)):
        reporter.note(f"Left out, as the corpus lacks them: {', '.join(missing)}.")
    if settings.aspect.similarity and study.members.is_empty():
        reporter.note(f"{settings.aspect.similarity} has too few of the corpus's frequent nouns.")
    return study


def missing_verbs(study: Study, inputs: Inputs) -> list[str]:
    return sorted(set(inputs.gold["verb"]) - set(study.evidence.verbs))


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
    counter = AspectCounter(load_cues(pack))
    counts, lexicon = count_for_step("aspect", counter, files, pack, settings, reporter, scheduler)
    return make_study(counts, lexicon, inputs, settings, reporter), inputs
