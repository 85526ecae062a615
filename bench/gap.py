"""Measure how the bound on `*` bears on quality.

uv run --group bench python -m bench.gap CORPUS PAIRS.tsv

PAIRS.tsv has `verb1`, `verb2` and `relation`, which may be `none`. Precision counts only the
edges whose pair is in that file.
"""

import sys

import polars as pl

import verbgraph
from bench.home import scratch_home
from verbgraph.kg.schema.verbs import RELATIONS


def triples(table):
    return {
        (name, *(sorted((a, b)) if name in RELATIONS and RELATIONS[name].symmetric else (a, b)))
        for a, name, b in table.select("verb1", "relation", "verb2").iter_rows()
    }


def main(corpus, pairs):
    gold = triples(pl.read_csv(pairs, separator="\t"))
    judged = {frozenset(triple[1:]) for triple in gold}
    print("gap", "relation", "edges", "right", "judged", "precision", "F1", sep="\t")
    for gap in (2, 3, 4, 5, 6, 8, 10):
        verbgraph.build(corpus, "hr", settings=verbgraph.Settings("paper", max_gap=gap))
        built = triples(verbgraph.relations("hr"))
        for name in sorted({triple[0] for triple in built}):
            found, wanted = ({t for t in some if t[0] == name} for some in (built, gold))
            seen = sum(frozenset(triple[1:]) in judged for triple in found)
            right = len(found & wanted)
            scores = (right / max(seen, 1), 2 * right / max(seen + len(wanted), 1))
            print(gap, name, len(found), right, seen, *(f"{s:.2f}" for s in scores), sep="\t")


if __name__ == "__main__":
    with scratch_home():
        main(*sys.argv[1:])
