"""A build with nothing changed publishes the last one's draft, and any change makes a new one."""

import os
import shutil
from contextlib import contextmanager
from dataclasses import replace

import pytest

import verbgraph
from tests.support.corpora import DEMO_TEXT, PACK, write

SETTINGS = verbgraph.Settings(method="paper", steps="relations usage", max_malformed=10)
WITH_A_FAULT = DEMO_TEXT + "1\tkupiti\n\n"


class Log(verbgraph.Reporter):
    def __init__(self):
        self.steps, self.notes = [], []

    @contextmanager
    def step(self, title, total=None):
        self.steps.append(title)
        yield lambda done, tokens=0: None

    def note(self, message):
        self.notes.append(message)


def build(corpus, lang="hr", settings=SETTINGS, **options):
    log = Log()
    return verbgraph.build(corpus, lang, settings=settings, reporter=log, **options), log


def test_an_unchanged_build_says_the_same_without_the_work(graph, tmp_path):
    corpus = write(tmp_path / "a.conllu", WITH_A_FAULT)
    (first, worked), (second, rested) = build(corpus), build(corpus)
    assert "Counting" in worked.steps
    assert "Counting" not in rested.steps
    assert [note for note in rested.notes if "skipped a sentence" in note]
    assert second.skipped.equals(first.skipped)
    assert second.cached_tokens == first.tokens
    for field in ("relations", "findings", "bases", "best_verb", "sentences", "folder", "steps"):
        assert getattr(second, field) == getattr(first, field)

    verbgraph.drop("hr")
    assert build(corpus)[0].resource.release == first.resource.release
    licensed, log = build(corpus, licence="CC0")
    assert "Counting" not in log.steps
    assert licensed.resource.release != first.resource.release


def test_the_graph_is_read_back_only_after_a_write_and_an_edit_there_is_undone(graph, tmp_path):
    corpus, comparing = (
        write(tmp_path / "a.conllu", DEMO_TEXT),
        "Comparing with the published release",
    )
    first, _ = build(corpus)
    relations = verbgraph.relations("hr")
    assert {comparing, "Writing to Neo4j"}.isdisjoint(build(corpus)[1].steps)

    graph.write("MATCH ()-[r:OPPOSITE_OF]->() SET r.confidence = 0.123")
    assert {comparing, "Writing to Neo4j"} <= set(build(corpus)[1].steps)
    assert verbgraph.relations("hr").equals(relations)

    next(first.folder.glob("*.parquet")).write_bytes(b"PAR1")
    assert comparing in build(corpus)[1].steps
    assert comparing not in build(corpus)[1].steps


@pytest.fixture
def drafts_only(monkeypatch):
    """Stop each build before it publishes, and return whether it had to make a draft."""

    def stop(*_):
        raise StopIteration

    def made(*arguments, **options):
        log = Log()
        with pytest.raises(StopIteration):
            verbgraph.build(*arguments, name="drafted", reporter=log, **options)
        return "Counting" in log.steps

    monkeypatch.setattr("verbgraph.pipeline.publish", stop)
    return made


def test_any_change_or_loss_makes_a_new_draft(drafts_only, home, tmp_path):
    corpus = write(tmp_path / "a.conllu", DEMO_TEXT)
    pack = shutil.copytree(PACK.folder, tmp_path / "hr", ignore=shutil.ignore_patterns("*.npz"))
    gold = write(tmp_path / "gold.tsv", "verb\tclass\nkupiti\tachievement\n")
    aspect = verbgraph.AspectSettings(gold=gold)
    settings = replace(SETTINGS, aspect=aspect)

    def edit_in_disguise():
        before = corpus.stat()
        write(corpus, DEMO_TEXT.replace("Baka", "Mama"))
        os.utime(corpus, ns=(before.st_atime_ns, before.st_mtime_ns))

    changes = (
        edit_in_disguise,
        lambda: write(gold, "verb\tclass\nprodati\tachievement\n"),
        lambda: write(pack / "events.md", "Changed."),
        lambda: shutil.rmtree(home / "concordances"),
        lambda: next(home.glob("cache/drafts/drafted/*.parquet")).write_bytes(b"PAR1"),
    )
    assert drafts_only(corpus, pack, settings=settings)
    for change in changes:
        assert not drafts_only(corpus, pack, settings=settings)
        change()
        assert drafts_only(corpus, pack, settings=settings)
    assert drafts_only(corpus, pack, settings=replace(settings, min_verb_frequency=3))
