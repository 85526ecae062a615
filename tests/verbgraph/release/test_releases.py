import hashlib
import io
import json
import os
import shutil
import subprocess
import sys

import pytest

import verbgraph
from tests.support.corpora import (
    DEMO,
    PAPER,
    ROOT,
    contents,
    facts,
    forget_everything,
    publish_candidates,
    write,
)
from verbgraph.exports import EXPORT_FORMATS, VARIANTS

STORED = ROOT / "tests" / "data" / "release-format-1"


def manifest(folder):
    return json.loads((folder / "manifest.json").read_bytes())


def test_a_build_stores_a_release_that_describes_itself(graph, tmp_path):
    summary = verbgraph.build(DEMO, "hr", settings=PAPER, licence="CC0-1.0", out=tmp_path / "copy")
    stated = manifest(summary.folder)
    assert (stated["format"], stated["licence"], stated["settings"]["max_gap"]) == (1, "CC0-1.0", 4)
    assert stated["inputs"][0]["sha256"] == hashlib.sha256(DEMO.read_bytes()).hexdigest()
    assert (stated["counts"]["verb"], stated["counts"]["antonymy"]) == (54, 7)
    assert stated["release"] in stated["how_to_cite"]
    assert {"verb.parquet", "verbocean.txt"} <= stated["files"].keys()
    whole = manifest(tmp_path / "copy")
    assert whole["files"].keys() - stated["files"].keys() == {"graph.ttl"}
    assert stated["files"].items() <= whole["files"].items()
    verbgraph.drop("hr")
    verbgraph.export(f"hr@{stated['release'][:6]}", "release", tmp_path / "again")
    assert contents(tmp_path / "again") == contents(tmp_path / "copy")


def test_a_rebuild_writes_to_neo4j_only_if_something_differs(graph):
    def build(confidence):
        resource = publish_candidates("t", [("a", "antonymy", "b", confidence)])
        (stored,) = graph.read("MATCH (r:Resource) RETURN r.build AS build")
        assert verbgraph.relations("t")["confidence"].to_list() == [confidence]
        return resource, stored["build"]

    first = build(1)
    shutil.rmtree(verbgraph.releases()[0].folder)
    assert build(1) == first
    assert [stored.release for stored in verbgraph.releases()] == [first[0].release]
    graph.write("MATCH ()-[edge:OPPOSITE_OF]->() SET edge.confidence = 5.0")
    mended = build(1)
    assert (mended[0], mended[1] == first[1]) == (first[0], False)
    assert build(2)[0].release != first[0].release


def test_the_same_input_gives_the_same_bytes_on_more_threads_but_for_the_time_stamp(
    graph, home, tmp_path
):
    verbgraph.build(DEMO, "hr", out=tmp_path / "a")
    forget_everything(graph, home)
    moved = shutil.copy(DEMO, tmp_path)
    command = [sys.executable, "-m", "verbgraph", "build", moved, "--lang", "hr"]
    threads = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "4")
    subprocess.run([*command, "--out", tmp_path / "b"], env=os.environ | threads, check=True)
    a, b = (
        contents(tmp_path / n) | {"manifest.json": manifest(tmp_path / n) | {"created": 0}}
        for n in "ab"
    )
    assert a == b


def test_a_release_loads_whole_into_an_empty_home(demo, graph, home, tmp_path, cli):
    verbgraph.curate("demo", "reject", "kupiti", "antonymy", "prodati", note="ne")
    assert cli("export", "demo", "--format", "release", "--out", tmp_path / "a").code == 0
    before = verbgraph.resources(), verbgraph.why("kupiti", "prodati"), verbgraph.decisions("demo")
    forget_everything(graph, home)
    assert cli("load", tmp_path / "a").code == 0
    assert before == (
        verbgraph.resources(),
        verbgraph.why("kupiti", "prodati"),
        verbgraph.decisions("demo"),
    )
    verbgraph.export("demo", "release", tmp_path / "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_earlier_releases_are_kept_compared_and_gone_back_to(graph, cli):
    old = publish_candidates(
        "t", [("a", "antonymy", "b", 1), ("a", "antonymy", "c", 2), ("a", "antonymy", "e", 5)]
    )
    new = publish_candidates(
        "t", [("a", "antonymy", "c", 3), ("a", "antonymy", "d", 4), ("a", "antonymy", "e", 5)]
    )
    assert [stored.release for stored in verbgraph.releases("t")] == [old.release, new.release]
    rows = json.loads(cli("diff", f"t@{old.release[:6]}", "t", "--format", "json").out)
    assert [(r["change"], r["verb2"], r["old_confidence"], r["new_confidence"]) for r in rows] == [
        ("added", "d", None, 4),
        ("removed", "b", 1, None),
        ("rescored", "c", 2, 3),
    ]
    assert "names 2 stored" in cli("load", "t@").refusal()
    verbgraph.drop("t")
    assert verbgraph.load(f"t@{old.release}") == [old]
    assert verbgraph.diff(verbgraph.releases("t")[0].folder, "t").is_empty()


def test_a_release_stored_in_format_1_opens_whole(graph):
    for source in (STORED, STORED / "graph.ttl"):
        (resource,) = verbgraph.load(source)
        assert resource.release == manifest(STORED)["release"]
        assert facts("kept") == {
            ("kupiti", "antonymy", "prodati"),
            ("raniti", "intensity", "ubiti"),
            ("raniti", "similarity", "ubiti"),
            ("sijati", "happens-before", "žeti"),
        }
        kept, dropped = verbgraph.why("kupiti", "prodati")
        assert (kept.evidence[0].text, dropped.curation, dropped.note) == (
            "kupiti prodati",
            "reject",
            "no",
        )


def edited(**changes):
    return lambda folder: write(folder / "manifest.json", json.dumps(manifest(folder) | changes))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: write(folder / "verb.parquet", b"PAR1"), "verb.parquet does not match"),
        (lambda folder: (folder / "antonymy.parquet").unlink(), "antonymy.parquet is missing"),
        (lambda folder: (folder / "manifest.json").unlink(), "not a release"),
        (lambda folder: write(folder / "manifest.json", "{"), "cannot be read"),
        (lambda folder: write(folder / "manifest.json", "[]"), "cannot be read"),
        (edited(format=2), "Upgrade verbgraph"),
        (edited(files={}), "not those that its manifest counts"),
        (edited(files={"../x": ""}), "is missing"),
        (edited(release="../../x"), "cannot be read"),
        (edited(created=None), "cannot be read"),
        (edited(inputs=[1]), "cannot be read"),
        (edited(name="../x"), "cannot name a resource"),
    ],
)
def test_a_damaged_or_newer_release_changes_nothing(demo, cli, tmp_path, damage, cause):
    damage(shutil.copytree(demo.folder, tmp_path / "copy"))
    assert cause in cli("load", STORED, tmp_path / "copy").refusal()
    assert verbgraph.resources() == [demo.resource]


def test_an_earlier_release_is_replaced_only_by_force(demo, cli, tmp_path):
    old = shutil.copytree(STORED, tmp_path / "old")
    assert "no record" in cli("export", "demo", "--format", "release", "--out", old).refusal()
    verbgraph.export("demo", "release", old, force=True)
    assert manifest(old)["release"] == demo.resource.release
    assert contents(old).keys() == contents(demo.folder).keys() | {"graph.ttl"}


@pytest.mark.parametrize(
    "command",
    [
        "demo",
        "export t --format turtle --out old.ttl --force",
        "export t --format release --out old --force",
    ],
)
@pytest.mark.parametrize("room", [1_000, 15_000])
def test_a_full_disk_changes_nothing(graph, tmp_path, command, room):
    before = publish_candidates("t", [(f"a{n}", "antonymy", "b", 1) for n in range(40)])
    write(tmp_path / "old.ttl", "old")
    shutil.copytree(STORED, tmp_path / "old")
    # A limit on the size of files makes writes fail as a full disk does. Without -B, Python
    # would leave a truncated .pyc, and every later import of that module would fail.
    limited = (
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); "
        "from verbgraph.cli import main; main()"
    )
    ended = subprocess.run(
        [sys.executable, "-B", "-c", limited, *command.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (ended.returncode, "cannot be written" in ended.stderr) == (2, True)
    assert verbgraph.resources() == [before]
    assert [stored.name for stored in verbgraph.releases()] == ["t"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old", "old.ttl"]
    assert ((tmp_path / "old.ttl").read_text(), contents(tmp_path / "old")) == (
        "old",
        contents(STORED),
    )


def test_an_edited_manifest_makes_another_release(demo, tmp_path):
    edited(licence="CC0-1.0")(shutil.copytree(demo.folder, tmp_path / "copy"))
    assert verbgraph.load(tmp_path / "copy")[0].release != demo.resource.release
    assert {manifest(stored.folder)["licence"] for stored in verbgraph.releases()} == {
        None,
        "CC0-1.0",
    }


@pytest.mark.parametrize(("packing", "inside"), [("zip", "."), ("gztar", STORED.name)])
def test_a_release_loads_as_it_was_packed_for_sending(graph, cli, tmp_path, packing, inside):
    folder = shutil.copytree(STORED, tmp_path / STORED.name)
    root = folder if inside == "." else tmp_path
    (loaded,) = verbgraph.load(shutil.make_archive(tmp_path / "sent", packing, root, inside))
    assert loaded.release == manifest(STORED)["release"]
    (folder / "verb.parquet").unlink()
    packed = shutil.make_archive(tmp_path / "sent", packing, root, inside)
    assert f"{packed} is damaged: verb.parquet is missing" in cli("load", packed).refusal()


def test_each_format_is_the_same_from_neo4j_as_from_the_whole_stored_release(graph):
    release = verbgraph.demo().resource.release
    for format in EXPORT_FORMATS.keys() - {"release", "timeml", "ntriples", "jsonld"}:
        for variant in VARIANTS:
            verbgraph.export("demo", format, live := io.BytesIO(), variant=variant)
            verbgraph.export(f"demo@{release}", format, stored := io.BytesIO(), variant=variant)
            assert live.getvalue() == stored.getvalue() != b"", format
