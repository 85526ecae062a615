"""Counting a corpus of many small files."""

from bench.inputs.corpora import counter
from bench.table import Beside, Row
from bench.timing import timed

_SENTENCES_EACH = 5


def run(inputs):
    plain, folder = inputs.part(1_000_000), inputs.folder / "small-files"
    sentences = plain.read_text("utf-8").strip().split("\n\n")
    starts = range(0, len(sentences), _SENTENCES_EACH)
    folder.mkdir()
    for start in starts:
        text = "\n\n".join(sentences[start : start + _SENTENCES_EACH])
        (folder / f"{start}.conllu").write_text(text + "\n\n", "utf-8")
    whole, count = Beside("as one file", timed(counter(plain))), counter(folder)
    size = f"{len(starts):,} files of {_SENTENCES_EACH} sentences"
    yield Row("count", "Python", size, timed(count), whole)
    yield Row("the same from the cache", "Python", size, timed(count, cached=True), whole)
