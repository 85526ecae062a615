"""Try whether dropping the links that `check` suggests mends a document.

uv run --group bench python -m bench.weakest_links TIMEML...
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl

import verbgraph
from bench.home import scratch_home
from verbgraph.exports import timeml
from verbgraph.kg.base.files import replacing_folder
from verbgraph.kg.timelines.annotations import by_document
from verbgraph.loaders.annotated import read_annotated


def mended(given, conflicts, home):
    """Drop the suggested links, and return the documents that are still out of order."""
    weakest = pl.DataFrame([{"document": c.document, "id": c.weakest} for c in conflicts])
    kept = given.links.join(weakest, on=["document", "id"], how="anti")
    return {conflict.document for conflict in out_of_order(replace(given, links=kept), home)}


def out_of_order(annotations, home):
    with replacing_folder(home / "changed") as folder:
        timeml.write_annotations(annotations, folder)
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
    with scratch_home() as scratch:
        weakest_links(list(map(Path, sys.argv[1:])), scratch)
