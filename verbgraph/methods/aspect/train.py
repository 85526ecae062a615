"""`train aspect`."""

from pathlib import Path

from verbgraph.kg.aspect.classifier import FOLDS
from verbgraph.kg.aspect.tables import FEWEST_USES, can_learn
from verbgraph.kg.aspect.validation import accuracy, cross_validate
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, Paths
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.methods.aspect.inputs import (
    class_sizes,
    note_small_classes,
    study_corpus,
    tested_verbs,
)
from verbgraph.methods.aspect.model import write_model
from verbgraph.results import TrainedAspect
from verbgraph.settings import Settings


def train_aspect(
    corpus: Paths,
    lang: AnyPath,
    out: AnyPath,
    *,
    settings: Settings = Settings(),
    scheduler: str | None = None,
    force: bool = False,
    reporter: Reporter = SILENT,
) -> TrainedAspect:
    """Learn the aspect classes on one corpus, and store a model to use on others."""
    (output := Output(out, force)).check()
    study, inputs = study_corpus(corpus, lang, settings, reporter, scheduler)
    if not can_learn(study, inputs.labels):
        raise InputError(
            "The corpus has too few of the labelled verbs.",
            f"Training takes {FOLDS} verbs of two or more classes, each seen {FEWEST_USES} times. "
            "Give a larger corpus or table.",
        )
    note_small_classes(class_sizes(study, inputs.labels), reporter)
    stored = inputs.labels.join(study.evidence.uses, on="verb", how="semi")
    verbs, tested = study.labelled(stored), tested_verbs(study, inputs)
    if not len(tested.rows):
        raise InputError(
            f"The corpus has none of the verbs in {settings.aspect.gold}.",
            "Give a table of infinitives, in the language of `lang=`.",
        )
    with reporter.step("Cross-validating"):
        (confusion,) = cross_validate(study.classifiers(verbs.rows)[0], tested, verbs, 1)
    with output.replaced() as path:
        write_model(path, inputs.lang, study.evidence, inputs.labels)
    return TrainedAspect(Path(out), len(verbs.rows), accuracy(confusion), len(tested.rows))
