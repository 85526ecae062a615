"""Exports of a corpus that may not be quoted."""

import re
import zipfile

import polars as pl

import verbgraph
from tests.support.corpora import DEMO_TEXT, facts, write
from tests.support.timelines import NEWS


def exported(cli, name, format, out, *more):
    """Return what the command said, and all that it wrote as text."""
    said = cli("export", name, "--format", format, "--out", out, *more).err
    files = [out] if out.is_file() else list(out.iterdir())
    return said, "".join(map(as_text, files))


def as_text(file):
    if file.suffix == ".parquet":
        return pl.read_parquet(file).write_json()
    if zipfile.is_zipfile(file):  # a workbook
        with zipfile.ZipFile(file) as parts:
            return "".join(parts.read(name).decode() for name in parts.namelist())
    return file.read_text("utf-8")


def word_runs(text):
    words = re.findall(r"[^\W\d]+", text)
    return set(zip(*(words[n:] for n in range(5)), strict=False))


def test_no_run_of_the_corpus_words_is_left_in_any_format(graph, cli, tmp_path):
    """This goes by the corpus and not by the schema, so it finds a property that lacks its mark."""
    verbgraph.demo()
    forms = re.findall(r"^\d+\t(\S+)", DEMO_TEXT, re.MULTILINE)
    runs = word_runs(" ".join(forms))
    for format, kind in verbgraph.EXPORT_FORMATS.items():
        said, whole = exported(cli, "demo", format, tmp_path / format)
        assert bool(runs & word_runs(whole)) == ("words of the corpus" in said), format
        if kind.documents_only:
            assert "text" in cli("export", "demo", "--format", format, "--without-text").refusal()
            continue
        said, bare = exported(cli, "demo", format, tmp_path / f"{format}-bare", "--without-text")
        assert not runs & word_runs(bare), format
        assert "quotes no text" in said


def test_it_loads_as_another_release_with_the_same_facts_and_their_sources(demo, tmp_path):
    verbgraph.export("demo", "release", tmp_path / "bare", without_text=True)
    verbgraph.load(tmp_path / "bare" / "graph.ttl", name="bare")
    assert facts("bare") == facts("demo")
    assert demo.resource.release not in (tmp_path / "bare" / "manifest.json").read_text("utf-8")
    whole, emptied = (
        pl.read_parquet(f / "antonymy.parquet") for f in (demo.folder, tmp_path / "bare")
    )
    assert emptied.drop("evidence").equals(whole.drop("evidence"))


def test_a_documents_words_are_counted_once(graph, cli, tmp_path):
    verbgraph.load(write(tmp_path / "news.tml", NEWS))
    # The text has 16 words and the headline's 2, and the title is the headline again.
    for format in ("timeml", "turtle"):
        said, _ = exported(cli, "news", format, tmp_path / format)
        assert "quotes 18 words of the corpus, in 2 passage(s)" in said
    verbgraph.export("news", "release", tmp_path / "bare", without_text=True)
    assert verbgraph.load(tmp_path / "bare" / "graph.ttl")[0].links == 6
    assert "have no text" in cli("export", "news", "--format", "jsonl").refusal()
