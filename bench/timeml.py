"""Timings of loading and checking annotated documents, and a trial of the weakest links.

    python -m bench.timeml [--gold FOLDER...] [--silver FOLDER]

Without folders it measures only documents that it makes up.
"""

import argparse
import json
import random
import statistics
from dataclasses import replace
from itertools import combinations, islice
from pathlib import Path

import polars as pl

import verbgraph
from bench.home import scratch_home
from bench.timing import command, report, timed
from exports import timeml
from kg.store.connection import connect
from kg.store.releases import published
from kg.timelines.annotations import by_document
from loaders.annotated import read_annotated
from queries import CHECKS
from verbgraph.names import find_resource

LINKS = 5_000


def chain(kind, length=LINKS):
    return [(n, n + 1, kind) for n in range(length)]


def shapes():
    rng = random.Random(0)
    pairs = list(islice(combinations(range(101), 2), LINKS))
    ordered = [(a, b, "BEFORE") for a, b in pairs]
    kinds = ("BEFORE", "AFTER", "DURING", "COVERS", "EQUALS", "OVERLAP")
    last = LINKS - 1
    return {
        "dense": ordered,
        "dense, one wrong link": [*ordered[1:], (90, 10, "BEFORE")],
        "dense, random types": [(a, b, rng.choice(kinds)) for a, b in pairs],
        "chain": chain("BEFORE"),
        "chain, backwards": chain("AFTER"),
        "ring": [*chain("BEFORE", last), (last, 0, "BEFORE")],
        "ring of DURING": [*chain("DURING", last), (last, 0, "DURING")],
        "ring of EQUALS and one BEFORE": [*chain("EQUALS", last), (last, 0, "BEFORE")],
        "sparse, random": [(*rng.sample(range(2500), 2), rng.choice(kinds)) for _ in range(LINKS)],
    }


def made_up(home):
    for shape, links in shapes().items():
        size = max(max(a, b) for a, b, _ in links) + 1
        record = {
            "text": "Went on. " * size,
            "events": [{"start": 9 * n, "end": 9 * n + 4} for n in range(size)],
            "relations": [{"source": a, "target": b, "type": kind} for a, b, kind in links],
        }
        (file := home / "shape.jsonl").write_text(json.dumps(record))
        loading = timed(lambda file=file: verbgraph.load(file))
        report(f"check, {LINKS:,} links: {shape} (load {loading:.1f} s)", checking("shape"))


def checking(name):
    return timed(lambda: verbgraph.check(name))


def gold(folders):
    (resource,) = verbgraph.load(folders, name="gold")
    with connect() as graph:
        build = find_resource(published(graph), "gold")["build"]

        def queries():
            for check in CHECKS.values():
                graph.read(check.text, build=build)

        seconds = statistics.median(timed(queries) for _ in range(9))
    report(f"the check queries, {resource.documents} documents, warm", seconds)
    report("check, with its explanations", statistics.median(checking("gold") for _ in range(9)))


def silver(folder):
    loading = timed(lambda: command("load", folder, "--name", "silver"))
    report("CLI load, silver", loading)
    report("the same, then check", loading + checking("silver"))


def mended(given, conflicts, home):
    """Drop the suggested links, and return the documents that are still out of order."""
    weakest = pl.DataFrame([{"document": c.document, "id": c.weakest} for c in conflicts])
    kept = given.links.join(weakest, on=["document", "id"], how="anti")
    return {conflict.document for conflict in out_of_order(replace(given, links=kept), home)}


def out_of_order(annotations, home):
    timeml.write_annotations(annotations, home / "changed")
    verbgraph.load(home / "changed")
    return [c for c in verbgraph.check("changed") if c.check == "temporal-order"]


def weakest_links(folders, home):
    """Try the suggestions on real conflicts, then on one link a document given a random type."""
    given = read_annotated(folders)
    real = out_of_order(given, home)
    unsound = {conflict.document for conflict in real}
    left = mended(given.only(unsound), real, home)
    print(f"dropping {len(real)} weakest links mends {len(unsound - left)} of {len(unsound)}")
    sound, rng = given.only(set(given.documents["id"]) - unsound), random.Random(0)
    types = sorted(set(sound.links["type"]))
    culprits = broken = unmended = chance = 0
    for _ in range(5):
        wrong = {name: rng.choice(links)["id"] for name, links in by_document(sound.links).items()}
        changes = [{"document": d, "id": i, "type": rng.choice(types)} for d, i in wrong.items()]
        links = sound.links.update(pl.DataFrame(changes), on=["document", "id"])
        found = out_of_order(changed := replace(sound, links=links), home)
        first = {conflict.document: conflict for conflict in reversed(found)}
        broken += len(first)
        culprits += sum(conflict.weakest == wrong[name] for name, conflict in first.items())
        chance += sum(1 / len(conflict.links) for conflict in first.values())
        unmended += len(mended(changed.only(first), first.values(), home))
    print(
        f"of {broken} documents broken by one link, dropping the first suggestion mends "
        f"{broken - unmended}; it is that very link in {culprits} (by chance: {chance:.0f})"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gold", nargs="+", type=Path, help="TimeBank's and AQUAINT's folders")
    parser.add_argument("--silver", type=Path, help="the folder of TempEval-3's silver set")
    options = parser.parse_args()
    with scratch_home() as scratch:
        if options.gold:
            gold(options.gold)
        if options.silver:
            silver(options.silver)
        made_up(scratch)
        if options.gold:
            weakest_links(options.gold, scratch)
