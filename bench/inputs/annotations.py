"""Labelled data to score and train on. Only its size matters here."""

from pathlib import Path

import verbgraph
from bench.inputs import LANG
from bench.inputs.corpora import as_text
from verbgraph.exports.event_jsonl import write_event_jsonl

PAIRS = Path(__file__).parents[2] / "labels" / f"{LANG}-judged.tsv"
_SENTENCES_EACH = 10


def annotated(inputs, tokens):
    """Return event JSONL that the pack's own model annotated, and its size in words."""
    sentences = as_text(inputs.part(tokens)).read_text("utf-8").splitlines()
    texts, path = inputs.folder / f"texts-{tokens}", inputs.folder / f"events-{tokens}.jsonl"
    texts.mkdir()
    for start in range(0, len(sentences), _SENTENCES_EACH):
        text = "\n".join(sentences[start : start + _SENTENCES_EACH])
        (texts / f"{start}.txt").write_text(text, "utf-8")
    with path.open("wb") as stream:
        write_event_jsonl(verbgraph.events(texts, LANG), stream)
    return path, f"{sum(len(sentence.split()) for sentence in sentences):,} tokens"
