"""How often `find_verbs` marks the words that the corpus's parse has for an edge's two verbs.

    python -m bench.marking RELEASE CORPUS [--development]

RELEASE is a folder built from the CoNLL-U files in CORPUS. Sentences fall into two halves by a
hash. The tables in forms.toml are mended on the development half, whose misses are printed.
"""

import sys
import zlib
from collections import Counter
from pathlib import Path

import polars as pl
from xopen import xopen

from verbgraph.kg.lang import load_pack
from verbgraph.loaders.release import read_manifest
from verbgraph.lookup.verb_spans import find_verbs

SAMPLE = 2_000
PARTICLES = ("svp", "prt", "compound:prt")


def sampled(release, development):
    rows = (
        pl.read_parquet(release / "candidate.parquet")
        .select("source", "target", "evidence", "evidence_sources")
        .explode("evidence", "evidence_sources")
        .drop_nulls()
        .unique(maintain_order=True)
        .sample(fraction=1, shuffle=True, seed=0)
        .rows()
    )
    return [row for row in rows if zlib.crc32(row[2].encode()) % 2 == development][:SAMPLE]


def parses(corpus, places):
    """Return the rows of the sentence that starts at each `file:line`."""
    found = {}
    for name in {place.partition(":")[0] for place in places}:
        starts = {int(place.partition(":")[2]) for place in places if place.startswith(f"{name}:")}
        rows = None
        with xopen(corpus / name, encoding="utf-8") as lines:
            for number, line in enumerate(lines, 1):
                if number in starts:
                    rows = found[f"{name}:{number}"] = []
                if line == "\n":
                    rows = None
                elif rows is not None and line[0] != "#":
                    rows.append(line.split("\t"))
    return found


def answers(text, rows, lemma, pack):
    """List where the parse has the lemma as a verb: each use's offsets, its particle's too."""
    starts, at = {}, 0
    for row in rows:
        starts[row[0]] = at = max(text.find(row[1], at), at)
        at += len(row[1])
    uses = []
    for verb in (row for row in rows if row[3] in ("VERB", "AUX")):
        own = verb[2].lower()
        particles = [row for row in rows if row[6] == verb[0] and row[7] in PARTICLES]
        for row in particles:
            joined = row[1].lower() + own if pack.particle_first else f"{own} {row[1].lower()}"
            if joined == lemma:
                uses.append([starts[verb[0]], starts[row[0]]])
        if own == lemma:
            uses.append([starts[verb[0]]])
    return uses


def main(release, corpus, *options):
    development = "--development" in options
    pack = load_pack(read_manifest(Path(release))[0].lang)
    rows = sampled(Path(release), development)
    parsed = parses(Path(corpus), {row[3].split(" (")[0] for row in rows})
    for label, lang in (("with forms.toml", pack.code), ("by beginnings alone", "")):
        tally = Counter()
        for *lemmas, text, source in rows:
            right = [answers(text, parsed[source.split(" (")[0]], lemma, pack) for lemma in lemmas]
            if not all(right):
                tally["left out: the build corrected the lemma"] += 1
                continue
            marked = find_verbs(text, *lemmas, lang)
            starts = [[start for start, _ in spans] for spans in marked]
            wrong = [own for own, uses in zip(starts, right, strict=True) if own not in uses]
            tally["a wrong word" if any(wrong) else "a verb unmarked" if wrong else "right"] += 1
            if wrong and development and lang:
                words = [[text[start:end] for start, end in spans] for spans in marked]
                print(lemmas, words, [text[uses[0][0] :].split()[0] for uses in right])
        print(f"{pack.code}, {label}: {dict(tally.most_common())}")


if __name__ == "__main__":
    main(*sys.argv[1:])
