"""A release: what it says of itself, and a table for each kind of node and edge."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

import polars as pl

from verbgraph.kg.release.about import LOADED, About
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES, kinds
from verbgraph.kg.schema.types import EdgeType, NodeType
from verbgraph.kg.schema.verbs import ATTESTED, BASIS, CURATED, INFERRED, RELATIONS, SUPPORTED

ENDS = ("source", "target")
_BATCH_ROWS = 20_000
_DTYPES = {str: pl.String(), int: pl.Int64(), float: pl.Float64(), bool: pl.Boolean()}
_NO_ROWS: dict[str, pl.LazyFrame] = {}


def columns(kind: NodeType | EdgeType) -> dict[str, pl.DataType]:
    found: dict[str, pl.DataType] = dict.fromkeys(
        ENDS if isinstance(kind, EdgeType) else (), pl.String()
    )
    found |= {prop.name: _DTYPES[prop.kind] for prop in kind.properties}
    for part in kind.parts:
        found |= {name: pl.List(_DTYPES[item.kind]) for name, item in part.lists.items()}
    return found


def identity(kind: NodeType | EdgeType) -> list[str]:
    """Name the columns that tell a table's rows apart. Every table is sorted by them."""
    return [*ENDS, *kind.keys] if isinstance(kind, EdgeType) else [kind.key]


def conformed(kind: NodeType | EdgeType, table: pl.DataFrame) -> pl.DataFrame:
    """Give a table its kind's columns, types and order. An absent column is null."""
    schema = columns(kind)
    if table.is_empty():
        return pl.DataFrame(schema=schema)
    # A column of nulls takes no memory as long as it is a literal, so those are added last.
    used = [name for name in schema if name in table.columns and table[name].count()]
    needed = dict.fromkeys([*identity(kind), *used])
    table = table.with_columns(
        pl.lit(None).alias(name) for name in identity(kind) if name not in table.columns
    )
    present = table.select(pl.col(name).cast(schema[name]) for name in needed).sort(identity(kind))
    return present.select(
        pl.col(name) if name in needed else pl.lit(None, dtype).alias(name)
        for name, dtype in schema.items()
    )


def no_rows(kind: NodeType | EdgeType) -> pl.LazyFrame:
    """Return the kind's one empty table. Most tables are empty, and this one needs no counting."""
    if kind.name not in _NO_ROWS:
        _NO_ROWS[kind.name] = pl.LazyFrame(schema=columns(kind))
    return _NO_ROWS[kind.name]


def _with_basis(kind: NodeType | EdgeType, table: pl.DataFrame, method: str) -> pl.LazyFrame:
    """Conform a table, and work out what each of its relations rests on."""
    if table.is_empty():
        return no_rows(kind)
    table = conformed(kind, table)
    if BASIS not in kind.properties:
        return table.lazy()
    signs = {
        CURATED: (pl.col("rule") == "curator-keeps") | (pl.col("curation") == "add"),
        LOADED: pl.lit(method == LOADED),
        ATTESTED: pl.any_horizontal(pl.col("frequency", "in_order").is_not_null()),
        SUPPORTED: pl.col("likeness").is_not_null(),
        INFERRED: pl.lit(True),
    }
    basis = pl.coalesce(pl.when(sign).then(pl.lit(name)) for name, sign in signs.items())
    return table.with_columns(basis.alias(BASIS.name)).lazy()


def used_columns(table: pl.DataFrame) -> pl.DataFrame:
    return table.select(column.name for column in table if column.count())


def in_stored_order(
    pairs: pl.DataFrame, first: str = "source", second: str = "target"
) -> pl.DataFrame:
    """Turn the pairs of each symmetric `relation` so that the lemma that sorts first leads."""
    symmetric = [relation.name for relation in RELATIONS.values() if relation.symmetric]
    swap = pl.col("relation").is_in(symmetric) & (pl.col(first) > pl.col(second))
    return pairs.with_columns(
        pl.when(swap).then(second).otherwise(first).alias(first),
        pl.when(swap).then(first).otherwise(second).alias(second),
    )


@dataclass(frozen=True)
class Release:
    """The tables are lazy, so that a large release can stay on disk while it is exported."""

    about: About
    tables: Mapping[str, pl.LazyFrame]
    owner: object = field(default=None, repr=False)  # keeps the tables' temporary files alive

    @classmethod
    def of(cls, about: About, tables: Mapping[str, pl.DataFrame]) -> "Release":
        empty = pl.DataFrame()
        return cls(about, {}).with_tables({k.name: tables.get(k.name, empty) for k in kinds()})

    def with_tables(self, tables: Mapping[str, pl.DataFrame]) -> "Release":
        given = (kind for kind in kinds() if kind.name in tables)
        new = {k.name: _with_basis(k, tables[k.name], self.about.method) for k in given}
        return replace(self, tables={**self.tables, **new})

    def table(self, kind: NodeType | EdgeType) -> pl.DataFrame:
        return self.tables[kind.name].collect()

    def batches(self, kind: NodeType | EdgeType) -> Iterator[pl.DataFrame]:
        table = self.tables[kind.name]
        for start in range(0, _height(table), _BATCH_ROWS):
            yield table.slice(start, _BATCH_ROWS).collect()

    def counts(self) -> dict[str, int]:
        return {name: _height(table) for name, table in self.tables.items()}

    def relations(self, *properties: str) -> pl.DataFrame:
        """Return `verb1, relation, verb2` and the named properties of every verb relation."""
        return pl.concat(
            self.tables[name].select(
                pl.col("source").alias("verb1"),
                pl.lit(name).alias("relation"),
                pl.col("target").alias("verb2"),
                *properties,
            )
            for name in RELATIONS
        ).collect()

    def identified(self) -> "Release":
        """Name the release after its content, so that the same input gives the same id."""
        digest = hashlib.sha256(self.about.to_json("name", "release", "created").encode())
        for kind in kinds():
            derived = [BASIS.name] if BASIS in kind.properties else []
            for batch in self.batches(kind):
                # Unused columns are left out, so that declaring a new one changes no id.
                digest.update(
                    (kind.name + used_columns(batch.drop(derived)).write_ndjson()).encode()
                )
        created = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        return self.described(release=digest.hexdigest()[:12], created=created)

    def described(self, **changes: str) -> "Release":
        return replace(self, about=replace(self.about, **changes))  # type: ignore[arg-type]

    def flaw(self) -> str | None:
        """Say what keeps tables from outside from being a graph, if anything does."""
        for kind in kinds():
            if (table := self.table(kind)).is_empty():
                continue
            required = [*identity(kind), *(p.name for p in kind.properties if p.required)]
            for name in required:
                if table[name].has_nulls():
                    return f"a {kind.name} has no {name}"
            if table.select(identity(kind)).is_duplicated().any():
                return f"a {kind.name} occurs twice"
            if "relation" in table.columns and not set(table["relation"].unique()) <= set(
                RELATIONS
            ):
                return f"a {kind.name} names an unknown relation"
            if not all(column.is_finite().all() for column in table.select(pl.col(pl.Float64))):
                return f"a {kind.name} has a score that is not finite"
        keys = {name: self.table(kind)[kind.key].implode() for name, kind in NODE_TYPES.items()}
        for edges in (kind for kind in EDGE_TYPES.values() if _height(self.tables[kind.name])):
            for end, node in zip(ENDS, (edges.source, edges.target), strict=True):
                if not self.table(edges)[end].is_in(keys[node.name]).all():
                    return f"a {edges.name} has a {end} that is no {node.name} of the release"
        return None


def _height(table: pl.LazyFrame) -> int:
    if any(table is empty for empty in tuple(_NO_ROWS.values())):
        return 0
    return int(table.select(pl.len()).collect().item())
