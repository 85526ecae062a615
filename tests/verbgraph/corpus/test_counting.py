"""A corpus gives the same counts however it is stored, and a bad one gives one clear message."""

import os
import re
import unicodedata

import pytest
from xopen import xopen

from tests.support.corpora import (
    AS_PAPER,
    DEMO,
    DEMO_TEXT,
    assert_same_counts,
    counted,
    sentence,
    write,
)
from verbgraph.kg.words import counters
from verbgraph.loaders.corpus import shards

SENTENCES = [block + "\n\n" for block in DEMO_TEXT.rstrip("\n").split("\n\n")]
BROKEN = "1\tsamo\tdva\n\n"


def assert_counts_as_demo(corpus, but=("source",)):
    assert_same_counts(corpus, counted(DEMO), but)


def compressed(path, text=DEMO_TEXT):
    with xopen(path, "wb", threads=0, format=path.suffix[1:].lower()) as stream:
        stream.write(text.encode())
    return path


def columns(change):
    rows = (line.split("\t") for line in DEMO_TEXT.split("\n"))
    return "\n".join("\t".join(change(row) if len(row) == 10 else row) for row in rows)


SAVED_AS = {
    "crlf": DEMO_TEXT.replace("\n", "\r\n"),
    "bom": "\ufeff" + DEMO_TEXT,
    "bom before each part": "\ufeff".join(SENTENCES),
    "nfd": unicodedata.normalize("NFD", DEMO_TEXT),
    "no last blank line": DEMO_TEXT[:-1],
    "no last newline": DEMO_TEXT[:-2],
    "a last comment": DEMO_TEXT + "# end",
    "space at the end": DEMO_TEXT + " ",
    "doubled blank lines": "\n" + DEMO_TEXT.replace("\n\n", "\n\n\n"),
    "tabs on blank lines": DEMO_TEXT.replace("\n\n", "\n" + "\t" * 9 + "\n"),
    "spaces on blank lines": DEMO_TEXT.replace("\n\n", "\n \n"),
    "no comments": "\ufeff" + re.sub(r"(?m)^#.*\n", "", DEMO_TEXT),
    "capital lemmas": columns(lambda row: [*row[:2], row[2].title(), *row[3:]]),
}


@pytest.mark.parametrize("shard_bytes", [9_001, shards.SHARD_BYTES])
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_counts_the_same(tmp_path, way, shard_bytes):
    corpus = counted(write(tmp_path / "a.conllu", SAVED_AS[way]), shard_bytes=shard_bytes)
    assert corpus.skipped.is_empty()
    assert_counts_as_demo(corpus)


@pytest.mark.parametrize("ending", ["gz", "xz", "zst", "bz2", "GZ", "ZST"])
def test_a_compressed_file_counts_the_same(tmp_path, ending):
    compressed(tmp_path / f"a.CoNLLU.{ending}")
    assert_counts_as_demo(counted(tmp_path))


@pytest.mark.parametrize("shard_bytes", [2_001, 5_000])
def test_shards_and_merges_change_nothing_not_even_line_numbers(shard_bytes, monkeypatch):
    monkeypatch.setattr(counters, "_ROWS_BEFORE_MERGING", 0)
    assert_counts_as_demo(counted(DEMO, shard_bytes=shard_bytes), but=())


def test_many_files_count_as_one_and_none_counts_twice(tmp_path):
    for number, text in enumerate(SENTENCES):
        last = write(tmp_path / f"[{number % 3}]" / f"{number // 3}.conllu", text.rstrip("\n"))
    write(tmp_path / "README.txt", "not a corpus")
    write(tmp_path / "._a.conllu", b"\x00\x05\x16\x07\xff")
    write(tmp_path / "empty.conllu", "")
    for name in ("loop", "again"):
        (tmp_path / name).symlink_to(tmp_path)
    assert_counts_as_demo(counted(*sorted(tmp_path.glob("[[]*")), tmp_path, last))


def test_a_few_malformed_sentences_are_named_and_skipped(tmp_path, cli, graph):
    text = "".join([*SENTENCES[:5], BROKEN, *SENTENCES[5:]])
    corpus = write(tmp_path / "a.conllu", text)
    assert_counts_as_demo(counted(corpus))
    outcome = cli("build", corpus, "--lang", "hr", *AS_PAPER)
    place = f"a.conllu:{text.splitlines().index(BROKEN.strip()) + 1}: "
    assert outcome.code == 0
    assert place in outcome.err
    assert "1 malformed" in outcome.out


def test_many_stop_the_build_unless_the_user_allows_them(tmp_path, cli, graph):
    corpus = write(tmp_path / "a.conllu", BROKEN * 11 + DEMO_TEXT)
    message = cli("build", corpus, "--lang", "hr").refusal()
    assert message.startswith("a.conllu:1: ")
    assert "11 of 203" in message
    build = ("build", corpus, "--lang", "hr", *AS_PAPER)
    assert cli(*build, "--list-skipped").err.count("skipped a") == 11
    assert cli(*build, "--max-malformed", "10").code == 0


ENGLISH = sentence("dog:nsubj eats/eat food:obj") * 60
BAD_CORPORA = {
    "empty": ("", "is empty"),
    "blank": ("\n\n# comment\n", "is empty"),
    "raw text": ("Ovo je tekst.\n\nNije parsiran.", "raw text"),
    "spaces for tabs": (DEMO_TEXT.replace("\t", " "), "separated by tabs"),
    "unparsed": (columns(lambda row: [*row[:6], "_", "_", *row[8:]]), "not parsed"),
    "untagged": (columns(lambda row: [*row[:3], "_", "_", *row[5:]]), "tagged VERB"),
    "no lemmas": (columns(lambda row: [*row[:2], "_", *row[3:]]), "not lemmatised"),
    "other labels": (columns(lambda row: [*row[:7], "SUJ", *row[8:]]), "subject or object"),
    "english": (ENGLISH, "does not look like lemmatised Croatian"),
    "too small": (sentence("baka:nsubj peče/peći"), "--min-verb-frequency"),
    "cut in a line": (DEMO_TEXT[:-12], r"a.conllu:\d+: the file is truncated"),
    "cut in a comment": (DEMO_TEXT + "# sent_id = 9\n# text = Ba", "truncated"),
    "cut after a line": (DEMO_TEXT + sentence("baka:nsubj x/y").split("\n")[0] + "\n", "truncated"),
    "cut after a comment": (DEMO_TEXT + "# sent_id = 9\n", "truncated"),
    "cr alone": (DEMO_TEXT.replace("\n", "\r"), "CR alone"),
    "cut in a letter": ((DEMO_TEXT + "1\tč").encode()[:-1], "truncated"),
    "windows-1250": (DEMO_TEXT.encode("cp1250"), r"a.conllu:\d+: the text is not UTF-8"),
    "utf-16": (DEMO_TEXT.encode("utf-16-le"), "a.conllu:1: the text is not UTF-8"),
    "one endless line": ("a" * (48 << 20), "longer than 8 MB"),
}


@pytest.mark.parametrize("kind", BAD_CORPORA)
def test_a_bad_corpus_gets_one_message(tmp_path, cli, kind):
    text, cause = BAD_CORPORA[kind]
    outcome = cli("build", write(tmp_path / "a.conllu", text), "--lang", "hr", *AS_PAPER)
    assert re.search(cause, outcome.refusal())


@pytest.mark.parametrize("ending", ["gz", "xz", "zst"])
def test_a_truncated_archive_is_refused(tmp_path, cli, ending):
    path = compressed(tmp_path / f"a.conllu.{ending}")
    path.write_bytes(path.read_bytes()[:-30])
    assert "truncated or damaged" in cli("build", path, "--lang", "hr").refusal()


@pytest.mark.parametrize("kind", ["english", "raw text", "untagged", "other labels", "no lemmas"])
def test_one_bad_file_cannot_hide_in_a_good_corpus(tmp_path, cli, kind):
    good = write(tmp_path / "good.conllu", DEMO_TEXT * 100)
    bad = write(tmp_path / "bad.conllu", BAD_CORPORA[kind][0])
    assert cli("build", good, bad, "--lang", "hr").refusal().startswith("bad.conllu")


def test_a_missing_corpus_is_named(tmp_path, cli):
    assert "none does not exist" in cli("build", tmp_path / "none", "--lang", "hr").refusal()
    assert "holds no corpus" in cli("build", tmp_path, "--lang", "hr").refusal()


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read any folder")
def test_a_folder_that_cannot_be_read_is_not_passed_over(tmp_path, cli):
    write(tmp_path / "a.conllu", DEMO_TEXT)
    (tmp_path / "locked").mkdir(0o300)
    assert "locked cannot be read" in cli("build", tmp_path, "--lang", "hr").refusal()
