"""`eval` of relations, aspect classes and events."""

from bench.inputs import LANG, described
from bench.inputs.annotations import PAIRS, annotated
from bench.table import Row
from bench.timing import command


def run(inputs):
    for resource in (inputs.small, inputs.built):
        measured = command("eval", "relations", resource.name, "--gold", PAIRS)
        yield Row("`eval relations`", "CLI", described(resource), **measured)
    measured = command("eval", "sample", inputs.built.name)
    yield Row("`eval sample`", "CLI", described(inputs.built), **measured)
    measured = command("eval", "aspect", inputs.corpus, "--lang", LANG)
    yield Row("`eval aspect`", "CLI", f"{inputs.built.tokens:,} tokens", **measured)
    documents, size = annotated(inputs, 10_000)
    measured = command("eval", "events", documents, "--lang", LANG, "--folds", 3)
    yield Row("`eval events --folds 3`", "CLI", size, **measured)
