import csv
import io
from urllib.parse import unquote

import pytest

import verbgraph
from tests.support.corpora import publish_candidates
from verbgraph.kg.base.files import replacing_file


@pytest.fixture
def small(graph):
    return publish_candidates(
        "t",
        [
            ("raniti", "intensity", "ubiti", 9),
            ("raniti", "similarity", "ubiti", 1),
            ("kupiti", "antonymy", "prodati", 3),
            ("sijati", "happens-before", "žeti", 2),
        ],
    )


def test_verbocean_puts_the_stronger_verb_first(small, cli, tmp_path):
    assert cli("export", "t", "--format", "verbocean", "--out", tmp_path / "t.txt").code == 0
    assert (tmp_path / "t.txt").read_text("utf-8").splitlines() == [
        f"# verbgraph resource t, release {small.release}, language hr, coverage variant",
        "ubiti [stronger-than] raniti :: 9.000000",
        "kupiti [opposite-of] prodati :: 3.000000",
        "sijati [happens-before] žeti :: 2.000000",
        "raniti [similar] ubiti :: 1.000000",
    ]


def test_tsv_puts_the_weaker_verb_first(small, cli):
    assert cli("export", "t", "--format", "tsv").out.splitlines()[:2] == [
        "verb1\trelation\tverb2\tconfidence\tfrequency\tpmi\tlmi\tbasis",
        "raniti\tintensity\tubiti\t9.0\t9\t1.5\t13.5\tattested",
    ]


def test_a_threshold_keeps_the_similarity_that_an_intensity_implies(small):
    kept = verbgraph.relations("t", min_confidence=3)["relation"].to_list()
    assert kept == ["intensity", "antonymy", "similarity"]


def test_precision_is_nearest_the_papers_share_and_splits_no_tie(graph):
    scores = [5] * 4 + [4] * 11 + [3] * 15 + [1] * 70
    publish_candidates("t", [(f"a{n}", "similarity", "b", s) for n, s in enumerate(scores)])
    assert verbgraph.relations("t", variant="precision")["frequency"].to_list() == scores[:15]
    assert len(verbgraph.relations("t")) == 100


def test_odd_lemmas_break_neither_format(graph, cli):
    lemmas = ["#a", "b c", "d\N{NO-BREAK SPACE}e", "100%25", '"f', "=g", "-h", "читати"]
    publish_candidates("t", [(lemma, "happens-before", "z", 1) for lemma in lemmas])
    lines = cli("export", "t", "--format", "verbocean").out.splitlines()
    fields = [line.split() for line in lines if not line.startswith("#")]
    assert {len(row) for row in fields} == {5}
    assert {unquote(row[0]) for row in fields} == set(lemmas)
    table = io.StringIO(cli("export", "t", "--format", "tsv").out)
    cells = {row["verb1"] for row in csv.DictReader(table, delimiter="\t")}
    assert cells == set(lemmas) - {"=g", "-h"} | {"'=g", "'-h"}


def test_bad_arguments_leave_the_output_alone(small, cli, tmp_path):
    out = tmp_path / "old.tsv"
    out.write_text("old")
    assert "no resource 'x'" in cli("export", "x", "--format", "tsv", "--out", out).refusal()
    assert "verbocean, tsv" in cli("export", "t", "--format", "pdf", "--out", out).refusal()
    for path, cause in ((tmp_path, "is a folder"), (tmp_path / "x" / "a", "cannot be written")):
        assert cause in cli("export", "t", "--format", "tsv", "--out", path).refusal()
    assert out.read_text() == "old"


def test_a_write_that_fails_midway_leaves_the_old_file(tmp_path):
    out = tmp_path / "old.tsv"
    out.write_text("old")
    with pytest.raises(verbgraph.InputError, match="No space"), replacing_file(out) as stream:
        stream.write(b"half")
        raise OSError(28, "No space left on device")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.tsv", "old")]
