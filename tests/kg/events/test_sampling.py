"""The sample of documents that a build takes."""

import random

import pytest
from polars.testing import assert_frame_equal

from tests.support.corpora import PACK, parse, sentence, write
from tests.support.event_texts import texts_of
from verbgraph import Settings
from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.job import Job
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.events.sampled_texts import sampled_texts
from verbgraph.kg.events.sampling import PART_TOKENS, DocumentSample
from verbgraph.loaders.corpus.files import find_files


def sampled(folder, sample, **options):
    job = Job(PACK, {"events": sample})
    counted = count_corpus(find_files([folder], SILENT), job, Settings(), SILENT, **options)
    return list(counted.counts["events"].shards())


@pytest.mark.parametrize("budget", [1, 90, 400, 10_000])
def test_the_sample_is_the_same_however_shards_are_merged(tmp_path, budget):
    sizes = random.Random(0)
    for number in range(40):
        text = f"# newdoc id = d{number}\n" + sentence(
            f"w{number}:nsubj pao/pasti"
        ) * sizes.randint(1, 20)
        write(tmp_path / f"{number}.conllu", text)
    sample = DocumentSample(budget, seed=0)
    (whole,), parts = sampled(tmp_path, sample), sampled(tmp_path, sample, shard_bytes=2_000)
    assert len(parts) > 5

    expected = sampled_texts(whole, budget)
    found = sampled_texts(sample.merge([sample.merge(parts[:2:-1]), *parts[:3]]), budget)
    assert_frame_equal(found.documents, expected.documents)
    assert_frame_equal(found.tokens, expected.tokens)
    assert len(found.tokens) <= budget
    assert len(found.tokens) > budget - 40 or len(found.documents) == 40


def test_the_seed_draws_the_sample():
    corpus = "".join(f"# newdoc id = {n}\n{sentence('pao/pasti')}" for n in range(50))
    table = parse(corpus, detailed=True).table
    drawn = [set(DocumentSample(10, seed).count(table)["documents"]["id"]) for seed in (0, 0, 1)]
    assert drawn[0] == drawn[1] != drawn[2]


def test_long_documents_come_in_parts_and_no_two_share_an_id():
    long, short = (sentence("on pao/pasti") * n for n in (PART_TOKENS // 2 + 1, 1))
    texts = texts_of(f"# newdoc id = a\n{long}# newdoc id = b\n{short}# newdoc id = a\n{short}")
    assert sorted(texts.documents["id"]) == ["a", "a (part 2)", "a [2]", "b"]


def test_offsets_find_each_word_even_where_the_text_does_not_spell_it():
    texts = texts_of(
        f"# text = Pao\N{NO-BREAK SPACE}je,  😀!\n{sentence('Pao/pasti je , 😀 !')}"
        f"# text = zum Haus\n{sentence('zu dem Haus')}"
        + sentence("c\N{COMBINING CARON}eka/čekati 10_000").replace("10_000", "10 000")
    )
    (text,) = texts.documents["text"]
    assert text == "Pao\N{NO-BREAK SPACE}je,  😀!\nzu dem Haus\nčeka 10 000\n"
    spans = texts.tokens["start", "end"].rows()
    assert [text[start:end] for start, end in spans] == texts.tokens["form"].to_list()
    assert texts.tokens["head"].to_list() == [None, 0, 0, 0, 0, None, 5, 5, None, 8]
