"""Tests of how far the relations come from the corpus, for docs/quality.md.

    python -m bench.corpus_tests shuffled CORPUS OUT
    python -m bench.corpus_tests renamed CORPUS OUT

Each writes a changed copy of a folder of CoNLL-U, to be built like the original. `shuffled` deals
the verbs out again among their places. `renamed` gives a fifth of the verbs seen 100 times a
made-up name, and lists `verb, name` in OUT.tsv.
"""

import hashlib
import sys
from pathlib import Path

import polars as pl
from xopen import xopen

from verbgraph.kg.relations.learned import lot

RENAMED, FREQUENT = 51, 100  # of 256; uses
FORM, LEMMA = "field_1", "field_2"
IS_VERB = pl.col("field_3").eq_missing("VERB")


def read(folder):
    tables = []
    for path in sorted(folder.iterdir()):
        with xopen(path, "rb") as stream:
            lines = pl.read_lines(stream.read())["line"].str.splitn("\t", 5).struct.unnest()
        tables.append(lines.with_columns(file=pl.lit(path.name.partition(".")[0])))
    return pl.concat(tables)


def write(table, folder):
    folder.mkdir()
    line = pl.concat_str(pl.exclude("file"), separator="\t", ignore_nulls=True)
    for (name,), rows in table.partition_by("file", as_dict=True).items():
        text = rows.select(line.str.join("\n")).item()
        (folder / f"{name}.conllu").write_text(text + "\n", "utf-8")


def shuffled(table, out):
    verbs = table.select(IS_VERB.arg_true()).to_series()
    dealt = verbs.shuffle(seed=0)
    return table.with_columns(
        table[c].scatter(verbs, table[c].gather(dealt)) for c in (FORM, LEMMA)
    )


def made_up(verb):
    """Keep only the verb's last two letters, so that it still looks like an infinitive."""
    digest = hashlib.sha256(verb.encode()).digest()
    letters = (("bdgklmnprstvz", "aeiou")[n % 2] for n in range(8))
    return (
        "".join(own[byte % len(own)] for own, byte in zip(letters, digest, strict=False))
        + verb[-2:]
    )


def renamed(table, out):
    counts = table.filter(IS_VERB)[LEMMA].value_counts().filter(pl.col("count") >= FREQUENT)
    names = {verb: made_up(verb) for verb in sorted(counts[LEMMA]) if lot(verb, 3) < RENAMED}
    listed = pl.DataFrame({"verb": names.keys(), "name": names.values()})
    listed.write_csv(out.with_suffix(".tsv"), separator="\t")
    name = pl.when(IS_VERB).then(pl.col(LEMMA).replace_strict(names, default=None))
    return table.with_columns(pl.coalesce(name, column).alias(column) for column in (FORM, LEMMA))


if __name__ == "__main__":
    change, corpus, out = sys.argv[1], *map(Path, sys.argv[2:])
    write({"shuffled": shuffled, "renamed": renamed}[change](read(corpus), out), out)
