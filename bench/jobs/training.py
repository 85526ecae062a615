"""Every kind of `train`, and the grid of `eval aspect`."""

from bench.inputs import LANG
from bench.inputs.annotations import PAIRS, annotated
from bench.inputs.corpora import counter
from bench.table import Row
from bench.timing import command


def run(inputs):
    corpus, size = (inputs.corpus, "--lang", LANG), f"{counter(inputs.plain)():,} tokens"
    documents, words = annotated(inputs, 50_000)
    for kind, given, read in (
        ("events", (documents, "--lang", LANG), words),
        ("aspect", corpus, size),
        ("patterns", (*corpus, "--seeds", PAIRS), size),
        ("relations", (*corpus, "--gold", PAIRS), size),
    ):
        measured = command("train", kind, *given, "--out", inputs.folder / f"trained-{kind}")
        yield Row(f"`train {kind}`", "CLI", read, **measured)
    yield Row("`eval aspect --grid`", "CLI", size, **command("eval", "aspect", *corpus, "--grid"))
