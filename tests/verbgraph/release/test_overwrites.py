"""What is at `--out` is replaced only if verbgraph wrote it and nobody has changed it."""

import shutil

import pytest

import verbgraph
from tests.support.corpora import AS_PAPER, DEMO, write
from tests.support.timelines import NEWS, record
from verbgraph import EXPORT_FORMATS


@pytest.fixture
def stored(graph, tmp_path):
    """A stored release with a document and a relation. Exporting it needs no database."""
    verbgraph.load(write(tmp_path / "news.tml", NEWS), lang="en")
    verbgraph.curate("news", "add", "sink", "antonymy", "float")
    verbgraph.export("news", "release", tmp_path / "curated")
    return f"news@{verbgraph.load(tmp_path / 'curated')[0].release}"


def contents(path):
    return {file: file.read_bytes() for file in (path, *path.glob("*")) if file.is_file()}


def test_every_format_replaces_only_its_own_unedited_output(stored, cli, tmp_path):
    for format in EXPORT_FORMATS:
        out = tmp_path / format
        export = ("export", stored, "--format", format, "--out", out)
        assert cli(*export).code == 0
        written = contents(out)
        assert (cli(*export).code, contents(out)) == (0, written)

        edited = max(written)
        edited.write_bytes(written[edited] + b"\n")
        before = contents(out)
        message = cli(*export).refusal()
        assert f"{edited} was changed" in message
        assert "--force" in message
        assert contents(out) == before
        assert (cli(*export, "--force").code, contents(out)) == (0, written)

        copy = (shutil.copytree if out.is_dir() else shutil.copy)(out, tmp_path / f"{format}-copy")
        assert "no record" in cli(*export[:-1], copy).refusal()


def test_a_newer_export_replaces_an_older_but_no_release_another(demo, cli, tmp_path):
    def export(format, *more):
        return cli("export", "demo", "--format", format, "--out", tmp_path / format, *more)

    assert export("tsv").code == export("turtle").code == export("release").code == 0
    cited = contents(tmp_path / "release")
    curated = verbgraph.curate("demo", "add", "pisati", "antonymy", "brisati")
    assert export("tsv").code == 0
    assert "brisati" in (tmp_path / "tsv").read_text("utf-8")
    for format in ("release", "turtle"):
        assert f"holds release {demo.resource.release}" in export(format).refusal()
    assert "holds release" in cli("list", "--out", tmp_path / "turtle").refusal()
    build = ("build", DEMO, "--lang=hr", "--name=demo", *AS_PAPER, "--out", tmp_path / "release")
    assert f"holds release {demo.resource.release}" in cli(*build).refusal()
    assert verbgraph.resources() == [curated]
    assert contents(tmp_path / "release") == cited
    assert export("release", "--force").code == 0
    assert curated.release in (tmp_path / "release" / "manifest.json").read_text("utf-8")
    assert cli(*build, "--force").code == cli(*build).code == 0


def test_a_folder_keeps_what_is_not_ours_and_loses_what_is_out_of_date(graph, cli, tmp_path):
    def export(*more):
        return cli("export", "t", "--format", "timeml", "--out", out, *more)

    out, link = tmp_path / "out", [(0, "BEFORE", 1)]
    verbgraph.load(write(tmp_path / "t.jsonl", record("a", link) + record("nul", link)))
    for litter in (".DS_Store", "Thumbs.db", "._a.tml"):
        write(out / litter, "x")
    assert export().code == 0
    assert sorted(file.name for file in out.glob("[!.]*.tml")) == ["_nul.tml", "a.tml"]
    verbgraph.load(write(tmp_path / "t.jsonl", record("b", link)))
    thesis = write(out / "chapters" / "thesis.txt", "mine")
    assert "chapters exists" in export().refusal()
    assert export("--force").code == 0
    assert [file.name for file in out.glob("[!.]*.tml")] == ["b.tml"]
    assert thesis.read_text() == "mine"


@pytest.mark.parametrize(
    "command",
    [
        "build CORPUS --lang hr --out FOLDER",
        "train relations CORPUS --lang hr --gold none.tsv --out FILE",
        "train patterns CORPUS --lang hr --seeds none.tsv --out FILE",
        "train aspect CORPUS --lang hr --out FILE",
        "train events CORPUS --lang hr --out FILE",
    ],
)
def test_long_work_is_refused_before_it_starts(cli, tmp_path, command):
    mine = write(tmp_path / "mine" / "model.npz", "mine")
    paths = {"CORPUS": tmp_path / "absent", "FILE": mine, "FOLDER": mine.parent}
    arguments = [paths.get(word, word) for word in command.split()]
    assert f"{mine} exists" in cli(*arguments).refusal()
    assert f"{mine} exists" not in cli(*arguments, "--force").refusal()
    assert mine.read_text() == "mine"


def test_a_plot_replaces_only_a_plot(demo, cli, tmp_path):
    gold = write(tmp_path / "gold.tsv", "verb1\tverb2\trelation\nkupiti\tprodati\tantonymy\n")
    plot = write(tmp_path / "figure.svg", "<svg>retouched</svg>")
    command = ("eval", "relations", "demo", "--gold", gold, "--plot", plot)
    assert "no record" in cli(*command).refusal()
    assert cli(*command, "--force").code == cli(*command).code == 0


def test_an_empty_file_holds_nobodys_work(demo, tmp_path):
    assert verbgraph.export("demo", "tsv", write(tmp_path / "reserved", ""))
