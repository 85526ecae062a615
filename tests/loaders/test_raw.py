"""Plain text and JSONL."""

import json
import re
import sys
import textwrap
import time
import unicodedata
from dataclasses import astuple

import psutil
import pytest

import verbgraph
from tests.support.corpora import AS_PAPER, DEMO_SENTENCES, needs_model, write
from verbgraph.kg.lang import load_pack
from verbgraph.loaders.corpus.files import FoundFile
from verbgraph.loaders.corpus.sources import open_source
from verbgraph.loaders.raw.models import find_model
from verbgraph.loaders.raw.parsing import parse_texts
from verbgraph.loaders.raw.passages import passages

TEXT = "\n".join(DEMO_SENTENCES) + "\n"


def paragraphs(path, field="text"):
    source = open_source(FoundFile(path, path.name), "utf-8", None)
    return [paragraph for passage in passages(source, field) for paragraph in passage]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", " \n\n\n").rstrip(),
        unicodedata.normalize("NFD", TEXT),
    ],
    ids=["windows", "cr", "blank lines", "nfd"],
)
def test_a_line_is_a_paragraph_however_it_is_saved(tmp_path, saved):
    assert [p.text for p in paragraphs(write(tmp_path / "a.TXT", saved))] == DEMO_SENTENCES


def test_prose_with_numbers_and_tabs_is_not_taken_for_a_table(tmp_path):
    lines = [f"{n}\t{text} {text}" for n, text in enumerate(DEMO_SENTENCES, 1)] + ["a\tb\tc\td"]
    assert [p.text for p in paragraphs(write(tmp_path / "a.txt", "\n".join(lines)))] == lines


def test_wrapped_lines_are_joined(tmp_path):
    texts = [" ".join(DEMO_SENTENCES[:20]), " ".join(DEMO_SENTENCES[20:40])]
    wrapped = [textwrap.fill(text, 70) for text in texts]
    found = paragraphs(write(tmp_path / "a.txt", "\n\n".join(wrapped)))
    assert [(p.line, p.text) for p in found] == [
        (1, wrapped[0]),
        (wrapped[0].count("\n") + 3, wrapped[1]),
    ]


def test_a_json_line_is_a_document(tmp_path):
    records = [
        {"id": 7, "date": "2020-01-02", "Body": "Prvi.\nDrugi."},
        {"body": None},
        {"body": "c", "Year": 1919, "meta": {"genre": "x"}, "tags": []},
    ]
    path = write(tmp_path / "a.jsonl", "\n\n".join(map(json.dumps, records)))
    assert list(map(astuple, paragraphs(path, "body"))) == [
        (1, "Prvi.", "7", "2020-01-02", {}),
        (1, "Drugi.", None, None, {}),
        (5, "c", "a.jsonl:5", None, {"year": "1919", "genre": "x"}),
    ]


@needs_model("hr")
@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": ', "a.jsonl:2: the line is not JSON"),
        ("a.jsonl", '{"body": "a"}', "a.jsonl:1: .*\n.*--text-field. It has: body"),
        ("a.jsonl", '{"text": ' + "[" * 100_000, "a.jsonl:1: the line is not JSON"),
        ("a.txt", ("a\n" + TEXT).encode("cp1250"), r"a.txt:\d: .*\n.*--encoding"),
        ("a.txt", "a\n" + "b " * (5 << 20), "a.txt:2: the line is longer than 8 MB"),
        ("a.txt", "It is the end of the road. " * 20, "looks like English, not Croatian"),
        ("a.txt", "\n \n", "is empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_text_is_refused(tmp_path, cli, name, text, cause):
    assert re.search(cause, cli("build", write(tmp_path / name, text), "--lang", "hr").refusal())


def test_what_is_no_model_is_refused(tmp_path, cli):
    build = ("build", write(tmp_path / "a.txt", TEXT), "--lang", "hr", "--parser")
    assert "hr_none_md is not a spaCy model" in cli(*build, "hr_none_md").refusal()
    assert "not a spaCy model" in cli(*build, tmp_path).refusal()


@needs_model("hr")
def test_text_is_parsed_once_and_cited_by_its_own_lines(graph, tmp_path, cli):
    write(tmp_path / "a.txt", "\n" + TEXT)
    write(tmp_path / "LICENSE.txt", "It is the end of the road. " * 20)
    assert "Parsed 1 passage(s); 0 were" in cli("build", tmp_path, "--lang", "hr", *AS_PAPER).err
    evidence = [e for edge in verbgraph.why("kupiti", "prodati") for e in edge.evidence]
    assert evidence
    assert all(e.source == f"a.txt:{DEMO_SENTENCES.index(e.text) + 2}" for e in evidence)

    write(tmp_path / "b.jsonl", json.dumps({"text": "Baka peče kruh. " * 900}))
    outcome = cli("build", tmp_path, "--lang", "hr", "--max-gap", "2", *AS_PAPER)
    assert "Parsed 1 passage(s); 1 were" in outcome.err
    (release, _) = sorted(verbgraph.releases(), key=lambda r: r.release not in outcome.out)
    assert "hr_core_news_md-3." in (release.folder / "manifest.json").read_text("utf-8")


@needs_model("hr")
def test_parsers_do_not_outlive_a_killed_build(tmp_path):
    path = write(tmp_path / "a.txt", TEXT * 200)
    build = psutil.Popen([sys.executable, "-m", "verbgraph", "build", path, "--lang=hr"])
    while not any("LokyProcess" in " ".join(child.cmdline()) for child in build.children()):
        assert build.poll() is None
        time.sleep(0.1)
    children = build.children()
    build.kill()
    build.wait()
    _, alive = psutil.wait_procs(children, timeout=20)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)


@needs_model("hr")
def test_tokens_of_given_texts_keep_their_offsets():
    texts = [" Baka\xa0 peče\r\nkruh.\n\n\tDjed ga jede. ", "", "#\t_ " + "x" * 12_000]
    tokens = parse_texts(texts, load_pack("hr"), find_model(load_pack("hr"), None)).tokens
    for number, text in enumerate(texts):
        words = tokens.filter(text=number)["form", "start"].rows()
        assert "".join(form for form, _ in words) == "".join(text.split())
        assert all(text.startswith(form, start) for form, start in words)
