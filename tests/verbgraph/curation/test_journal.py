"""The history of decisions, and how it stands to the graph, to releases and to backups."""

import json
import shutil
import signal
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

import verbgraph
from tests.kg.test_words import REAL
from tests.support.corpora import (
    AS_PAPER,
    PAPER,
    ROOT,
    facts,
    forget_everything,
    publish_candidates,
    sentence,
    write,
)
from verbgraph.curation import journal
from verbgraph.release import archive

S, A, W, B = "similarity", "antonymy", "intensity", "happens-before"
AB, CD, EF = ("a", A, "b"), ("c", B, "d"), ("e", B, "f")
DATA = ROOT / "tests" / "data"


@pytest.fixture
def built(graph):
    return publish_candidates("t", [(*edge, 1) for edge in (AB, CD, EF)])


def stated(decisions):
    return [(d.verb1, d.decision, d.note) for d in decisions]


def test_a_rejection_is_reversed_only_on_request_and_undo_restores_it(built, cli, tmp_path):
    cli("curate", "reject", "t", *AB, "--note", "no", "--curator", "A. B.")
    assert 'rejected, with the note "no"' in cli("curate", "add", "t", *AB).refusal()
    sheet = write(tmp_path / "old.csv", f"verb1,relation,verb2,decision\nb,{A},a,accept\n")
    assert "old.csv:2: This would reverse" in cli("curate", "import", "t", sheet).refusal()
    with pytest.raises(verbgraph.StaleError, match=r"rejected by A\. B\. on 20"):
        verbgraph.curate("t", "accept", *AB, seen=(None, None))
    assert "Before: 'a opposite of b' rejected" in cli("curate", "add", "t", *AB, "--force").err
    for _ in range(2):  # the second is a repetition, as after a lost answer
        verbgraph.curate("t", "undo", *AB, seen=("add", None), request="1")
    assert (stated(verbgraph.decisions("t")), facts("t")) == ([("a", "reject", "no")], {CD, EF})
    history = json.loads(cli("curate", "history", "t", "--format", "json").out)
    assert [(row["decision"], row["curator"], row["applied"]) for row in history] == [
        ("reject", "A. B.", True),
        ("add", None, False),
        ("undo", None, False),
    ]


def test_no_verb_can_be_made_weaker_than_itself(built, cli, tmp_path):
    rows = f"verb1,relation,verb2,decision\nx,{W},y,add\ny,{W},z,add\n"
    verbgraph.curate_from("t", write(tmp_path / "d.csv", rows))
    assert "contradicts" in cli("curate", "add", "t", "x", "stronger than", "y").refusal()
    assert "circle" in cli("curate", "add", "t", "z", W, "x").refusal()


def test_a_colleagues_decisions_become_yours_only_when_adopted(built, graph, home, cli, tmp_path):
    rows = f"verb1,relation,verb2,decision\na,{A},b,accept\nc,{B},d,reject\ne,{A},f,add\n"
    verbgraph.curate_from("t", write(tmp_path / "d.csv", rows))
    verbgraph.export("t", "release", theirs := tmp_path / "theirs")
    forget_everything(graph, home)
    publish_candidates("t", [(*edge, 1) for edge in (AB, CD, EF)])
    rows = f"verb1,relation,verb2,decision,note\na,{A},b,reject,mine\ne,{S},f,add,\n"
    mine = verbgraph.curate_from("t", write(tmp_path / "d.csv", rows))

    said = cli("load", theirs).err
    assert "2 decision(s) that are not yours" in said
    assert f"To go back: verbgraph load t@{mine.release}" in said
    assert facts("t") == {AB, EF, ("e", A, "f")}
    assert [(d.verb1, d.applied) for d in verbgraph.decisions("t")] == [("a", False), ("e", False)]
    for command in (
        "why a b",
        "query relation-counts",
        "query --cypher RETURN(1)",
        "sparql t ASK{}",
    ):
        assert "differs from yours on 2" in cli(*command.split()).err
    assert verbgraph.sync_decisions("t") == mine

    adoption = verbgraph.adopt_decisions("t", theirs)
    assert [(d.verb1, d.decision, d.yours[:22]) for d in adoption.disagreements] == [
        ("a", "accept", "'a opposite of b' reje"),
        ("e", "add", "'e similar to f' added"),
    ]
    assert facts("t") == {EF, ("e", S, "f")}
    assert [d.origin[:2] for d in verbgraph.decisions("t")] == ["d.", "t@", "d."]


def test_a_curated_release_costs_little_and_names_what_it_needs(built, cli):
    curated = verbgraph.curate("t", "reject", *AB)
    whole, patch = verbgraph.releases("t")
    assert (patch.release, patch.parent) == (curated.release, curated.previous)
    assert sum(file.stat().st_size for file in patch.folder.iterdir()) < 2_000
    shutil.rmtree(whole.folder)
    assert f"needs the release {whole.folder}" in cli("load", f"t@{curated.release}").refusal()
    verbgraph.drop("t")  # which stores the published release whole
    assert verbgraph.load(f"t@{curated.release}") == [curated]


def test_a_gap_among_stored_releases_breaks_no_later_one(built, monkeypatch):
    monkeypatch.setattr(archive, "_MOST_PATCHES", 2)
    first, second, third = (verbgraph.curate("t", "reject", *edge) for edge in (AB, CD, EF))
    assert [s.parent for s in verbgraph.releases()] == [None, built.release, first.release, None]
    monkeypatch.undo()
    later = [verbgraph.curate("t", "accept", *edge) for edge in (AB, CD, EF)]
    shutil.rmtree(archive.folder_of("t", later[0].release))
    last = verbgraph.curate("t", "undo", *AB)
    for resource in (second, third, later[-1], last):
        assert verbgraph.diff(f"t@{resource.release}", f"t@{resource.release}").is_empty()


def test_lines_that_repeat_a_decision_keep_all_their_notes(built, tmp_path):
    notes = ("converses", "", "see the corpus", "converses")
    rows = [f"a,{A},b,reject,{note}" for note in notes] + [f"c,{B},d,accept,"] * 2
    sheet = write(tmp_path / "d.csv", "\n".join(["verb1,relation,verb2,decision,note", *rows]))
    verbgraph.curate_from("t", sheet)
    assert stated(verbgraph.decisions("t")) == [
        ("a", "reject", "converses; see the corpus"),
        ("c", "accept", None),
    ]


def test_a_decision_whose_writer_was_killed_before_the_commit_is_applied(built):
    dying = f"""
import os, signal, verbgraph
from verbgraph.curation.journal import Journal
save = Journal.save
Journal.save = lambda journal: (save(journal), os.kill(os.getpid(), signal.SIGKILL))
verbgraph.curate("t", "reject", *{AB})
"""
    assert subprocess.run([sys.executable, "-c", dying]).returncode == -signal.SIGKILL
    assert [edge.dropped for edge in verbgraph.why("a", "b")] == [True]
    assert [(d.decision, d.applied) for d in verbgraph.decisions("t")] == [("reject", True)]


def test_an_older_journal_is_refused_until_one_side_is_chosen(built, home, cli):
    verbgraph.curate("t", "reject", *AB)
    older = (home / "curation" / "t.json").read_bytes()
    verbgraph.curate("t", "reject", *CD)
    write(home / "curation" / "t.json", older)
    reads = ("why c d", "export t --format tsv", "curate list t")
    for command in (*reads, f"curate add t x {B} y", "drop t", f"load t@{built.release}"):
        assert "curate sync t" in cli(*command.split()).refusal()
    assert verbgraph.adopt_decisions("t").adopted == 1
    assert facts("t") == {EF}


def test_decisions_follow_a_lemma_that_a_build_merges(graph, tmp_path):
    corpus = write(tmp_path / "a.conllu", "".join(map(sentence, REAL + ["ustane/ustaneti"] * 30)))
    verbgraph.build(corpus, "hr", name="t", settings=replace(PAPER, trust_lemmas=True))
    verbgraph.curate("t", "add", "ustaneti", B, "stati", note="why")
    verbgraph.build(corpus, "hr", name="t", settings=PAPER)
    assert facts("t") == {("ustati", B, "stati")}
    assert verbgraph.decisions("t") == [verbgraph.Decision("ustati", B, "stati", "add", "why")]
    verbgraph.curate("t", "undo", "ustati", B, "stati")
    assert (facts("t"), verbgraph.decisions("t")) == (set(), [])


def test_names_that_share_a_file_do_not_share_decisions(graph, monkeypatch):
    # An earlier version let both names into one home, whose disk then ignores their case.
    monkeypatch.setattr(archive, "require_distinct_name", lambda name: None)
    monkeypatch.setattr(journal, "path_of", lambda name, path=journal.path_of: path(name.lower()))
    for name in ("hr", "HR"):
        publish_candidates(name, [(*AB, 1)])
    verbgraph.curate("hr", "reject", *AB)
    with pytest.raises(verbgraph.InputError, match="only in its capitals"):
        verbgraph.curate("HR", "accept", *AB)
    assert (facts("hr"), facts("HR"), verbgraph.decisions("HR")) == (set(), {AB}, [])


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_journal_of_each_format_applies_and_goes_on(graph, home, version):
    write(home / "curation" / "t.json", (DATA / f"curation-format-{version}.json").read_bytes())
    publish_candidates("t", [(*edge, 1) for edge in (AB, CD, EF)])
    assert facts("t") == {CD, EF, ("sijati", B, "žeti")}
    verbgraph.curate("t", "reject", *EF)
    assert stated(verbgraph.decisions("t")) == [
        ("a", "reject", "converses"),
        ("e", "reject", None),
        ("sijati", "add", None),
    ]


def test_a_stored_backup_restores_and_spares_later_decisions(graph, home, cli, tmp_path):
    sample = DATA / "backup-format-1.zip"
    (restored,) = verbgraph.restore(sample)
    assert (
        restored.release
        == json.loads(zipfile.Path(sample, "backup.json").read_text())["published"]["t"]
    )
    assert facts("t") == {CD, EF, ("sijati", B, "žeti")}
    verbgraph.curate("t", "reject", *CD, note="later")
    assert "has changes that the backup lacks" in cli("restore", sample).refusal()
    assert verbgraph.restore(sample, force=True) == [restored]
    (kept,) = (home / "curation" / "replaced").iterdir()
    assert "later" in kept.read_text("utf-8")
    cut = write(tmp_path / "cut.zip", sample.read_bytes()[:-99])
    assert "cannot be read as a backup" in cli("restore", cut).refusal()
    assert "exists" in cli("backup", cut).refusal()


def test_a_file_replaces_a_resource_of_another_origin_only_by_name(built, cli, tmp_path):
    table = write(tmp_path / "t.tsv", f"verb1\trelation\tverb2\nx\t{A}\ty\n")
    assert "would replace t (3 relations, built)" in cli("load", table).refusal()
    assert "cannot tell that name" in cli("load", table, "--name", "T").refusal()
    assert verbgraph.resources() == [built]
    assert f"verbgraph load t@{built.release}" in cli("load", table, "--name", "t").err
    write(table, f"verb1\trelation\tverb2\nx\t{A}\tz\n")
    assert "1 relations, loaded from t.tsv" in cli("load", table).err


def test_a_build_replaces_what_was_loaded_from_other_files_only_by_name(graph, cli, tmp_path):
    def build(file, *more):
        corpus = write(tmp_path / file, "".join(map(sentence, REAL)))
        return cli("build", corpus, "--lang=hr", *AS_PAPER, *more)

    verbgraph.load(write(tmp_path / "hr.tsv", f"verb1\trelation\tverb2\nx\t{A}\ty\n"))
    assert "would replace hr (1 relations, loaded from hr.tsv)" in build("a.conllu").refusal()
    assert build("a.conllu", "--name=hr").code == build("b.conllu").code == 0
    verbgraph.export("hr", "release", tmp_path / "theirs")
    verbgraph.load(tmp_path / "theirs")
    verbgraph.curate("hr", "add", *AB)
    assert "built from b.conllu), which has another origin" in build("a.conllu").refusal()
    assert build("b.conllu").code == 0
