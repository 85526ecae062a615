"""Noun clusters and aspect classes. `kg.aspect` lists the paper's steps and their modules."""

from dataclasses import replace
from functools import partial

from threadpoolctl import threadpool_limits

from verbgraph.kg.aspect.classifier import FOLDS
from verbgraph.kg.aspect.tables import (
    FEWEST_USES,
    aspect_tables,
    can_learn,
    classify,
    noun_tables,
    partner_tables,
)
from verbgraph.kg.aspect.text import TextCounter
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.schema.aspect import (
    ASPECT_PARTNER,
    HAS_ASPECT,
    HAS_GRAMMATICAL_ASPECT,
    INFERRED,
    NOUN,
    NOUN_CLUSTER,
)
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.methods.aspect.inputs import (
    Inputs,
    class_sizes,
    make_study,
    note_small_classes,
    read_inputs,
)
from verbgraph.methods.aspect.model import unmarked
from verbgraph.methods.steps import StepResult, UsesStep
from verbgraph.settings import Settings


def supports(pack: LanguagePack, settings: Settings) -> bool:
    """Nouns are clustered in any language. Only the classes need labelled verbs."""
    return True


def prepare(pack: LanguagePack, settings: Settings, reporter: Reporter) -> UsesStep:
    inputs = read_inputs(pack, settings, reporter)
    return UsesStep(TextCounter(), partial(_classified, inputs, settings, reporter))


def for_release(pack: LanguagePack, settings: Settings) -> Settings:
    return replace(settings, aspect=settings.aspect.without_paths())


def _classified(
    inputs: Inputs,
    settings: Settings,
    reporter: Reporter,
    counts: Counts,
    lexicon: Lexicon,
    uses: Uses,
) -> StepResult:
    # scikit-learn's clustering has threads of its own, which only the calling thread can limit.
    with threadpool_limits(1):
        study = make_study(counts, lexicon, uses, inputs, settings, reporter)
        with reporter.step("Clustering nouns"):
            tables = noun_tables(study, uses)
        summary = {
            "clusters": f"{len(tables[NOUN_CLUSTER.name]):,}, of {len(tables[NOUN.name]):,} nouns",
            "aspect": f"no classes: that takes {FOLDS} labelled verbs of two or more classes, "
            f"each seen {FEWEST_USES} times",
        }
        if can_learn(study, inputs.labels):
            sizes = class_sizes(study, inputs.labels)
            if settings.aspect.gold:
                note_small_classes(sizes, reporter)
            with reporter.step("Classifying verbs"):
                tables |= aspect_tables(study, unmarked(classify(study, inputs.labels)))
            summary["aspect"] = (
                f"{len(tables[HAS_ASPECT.name]):,} verbs classified, learning from "
                f"{sum(sizes.values()):,} labelled ones"
            )
            if inferred := len(tables[HAS_ASPECT.name].filter(basis=INFERRED)):
                summary["aspect"] += f"; {inferred:,} rest on the pack and not on the corpus"
        if settings.method != "paper" and len(inputs.grammatical_aspects):
            tables |= partner_tables(study, inputs.grammatical_aspects, inputs.partners)
            summary["partners"] = (
                f"{len(tables[ASPECT_PARTNER.name]):,} aspect pairs, among "
                f"{len(tables[HAS_GRAMMATICAL_ASPECT.name]):,} verbs with a grammatical aspect"
            )
    return StepResult(tables, summary)
