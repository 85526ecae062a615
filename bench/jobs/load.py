"""Loading VerbOcean text, a release and RDF, and dropping a resource."""

import polars as pl

import verbgraph
from bench.inputs import described
from bench.table import Row
from bench.timing import command, timed
from verbgraph.kg.base.progress import SILENT
from verbgraph.loaders.pairs import read_pairs
from verbgraph.loaders.table_files import open_table

_NAME = "loaded"
_PAIRS = 2_300_000  # 110 MB


def _time_reading(inputs):
    row, path = pl.int_range(_PAIRS), inputs.folder / "pairs.tsv"
    verbs = {f"verb{n}": pl.format("glagol{}ati", row.hash(n) % 20_000) for n in (1, 2)}
    pairs = pl.select(**verbs, relation=pl.lit("similarity"), confidence=row % 9_999 / 10_000)
    pairs.write_csv(path, separator="\t")
    return timed(lambda: read_pairs(open_table(path), {}, SILENT))


def run(inputs):
    stored = f"{inputs.small.name}@{inputs.small.release}"
    yield Row("a release", "Python", "the demo", timed(verbgraph.load, stored, name=_NAME))
    verbgraph.drop(_NAME)

    yield Row("reading a table of pairs", "Python", f"{_PAIRS:,} rows", _time_reading(inputs))

    # This gives about as many relations as VerbOcean has.
    dump, folder = inputs.published("dump", 19_000, 3_500), inputs.folder / "dump"
    verbgraph.export(dump.name, "release", folder)
    verbgraph.drop(dump.name)
    sources = (
        ("VerbOcean text", dump, folder / "verbocean.txt"),
        ("Turtle", dump, folder / "graph.ttl"),
        ("a release", inputs.built, inputs.building[0].folder),
    )
    for what, resource, path in sources:
        yield Row(what, "CLI", described(resource), **command("load", path, "--name", _NAME))
        dropping = timed(verbgraph.drop, _NAME)
    yield Row("`drop`", "Python", described(inputs.built), dropping)

    rows, table = inputs.scaled(3_000_000), inputs.folder / "pairs.tsv"
    number = pl.int_range(rows)
    pl.select(
        verb1=pl.format("verb{}", number.hash(1) % 40_000),
        relation=pl.lit("happens-before"),
        verb2=pl.format("other{}", number.hash(2) % 40_000),
        confidence=number % 1_000 / 1_000,
    ).write_csv(table, separator="\t")
    yield Row(
        "a table of pairs", "CLI", f"{rows:,} rows", **command("load", table, "--name", _NAME)
    )
    verbgraph.drop(_NAME)
