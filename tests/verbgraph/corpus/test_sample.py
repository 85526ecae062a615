"""Of a large corpus, the words are counted in full and the rest in one and the same sample."""

import shutil

import polars as pl
import pytest

import verbgraph
from tests.support.corpora import DEMO_TEXT, counted, parse, write
from verbgraph.kg.aspect.text import TextCounter

SENTENCES = [block + "\n\n" for block in DEMO_TEXT.rstrip("\n").split("\n\n")]
TOKENS = len(parse(DEMO_TEXT).table.tokens)
SAMPLING = verbgraph.Settings(sample_above=TOKENS // 2)


class Notes(verbgraph.Reporter):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


@pytest.fixture
def files(tmp_path):
    return [write(tmp_path / f"{n}.conllu", "".join(SENTENCES[n::40])) for n in range(40)]


def sampled(files, settings=SAMPLING):
    corpus = counted(*files, settings=settings, more={"text": TextCounter()}, shard_bytes=60_000)
    keys = corpus.counts["text"].scan("text").select(pl.col("key").sort()).collect()["key"]
    tokens = corpus.counts["words"].scan("size").collect()["tokens"].sum()
    return tokens, corpus.sampled_share, keys.to_list()


def test_the_sample_does_not_depend_on_what_was_counted_before(files, home):
    shutil.rmtree(home / "cache", ignore_errors=True)
    fewer = sampled(files[20:])
    shutil.rmtree(home / "cache")
    tokens, share, keys = sampled(files)
    assert tokens == TOKENS
    assert 0.05 < share < 0.6
    assert len(keys) / len(sampled(files, verbgraph.Settings())[2]) == pytest.approx(share, 0.1)
    # The smaller corpus needs pieces that the larger one passed over.
    assert sampled(files[20:]) == fewer
    assert fewer[1] > share
    assert sampled(files[::-1]) == (tokens, share, keys)


def test_a_build_from_a_sample_has_true_frequencies_and_says_what_is_sampled(files):
    building, looking = Notes(), Notes()
    built = verbgraph.build(files, "hr", name="sampled", settings=SAMPLING, reporter=building)
    (page,) = verbgraph.verb("kupiti", name="sampled")
    sketch = verbgraph.sketch("kupiti", name="sampled", reporter=looking)
    tokens = parse(DEMO_TEXT).table.tokens
    assert built.tokens == TOKENS
    assert (
        sketch.frequency < page.frequency == len(tokens.filter(lemma="kupiti", word_class="verb"))
    )
    size = sum(part.tokens for part in verbgraph.parts("sampled"))
    for reporter in (building, looking):
        assert any(f"a sample: {size:,} of its corpus's {TOKENS:,}" in n for n in reporter.notes)
    verbgraph.drop("sampled")
