"""Annotated documents in memory. Loaders and event extraction make them, and exports take them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from verbgraph.kg.release.tables import columns
from verbgraph.kg.schema.algebra import LINK_TYPES, UNDETERMINED, paper_type
from verbgraph.kg.schema.events import DOCUMENT, INTERVAL, SENTENCE, TEMPORAL_RELATIONS

Row = dict[str, Any]


def _pick(schema: Mapping[str, pl.DataType], *names: str) -> dict[str, pl.DataType]:
    return {name: schema[name] for name in names}


_MENTION = ("document", "id", "start", "end", "word", "confidence", "attributes")
SCHEMAS = {
    "documents": columns(DOCUMENT),
    "sentences": _pick(columns(SENTENCE), "document", "start", "end"),
    "events": _pick(
        columns(INTERVAL), *_MENTION, "class", "verb", "polarity", "modality", "pos", "mention"
    ),
    "times": _pick(columns(INTERVAL), *_MENTION, "type", "value", "mod", "function"),
    "links": {"document": pl.String(), **columns(TEMPORAL_RELATIONS["BEFORE"])},
}

_MEANINGS = pl.DataFrame(
    {
        "scheme": scheme,
        "type": name,
        "edge_type": link.edge_type,
        "turned": link.turned,
        "paper_type": paper_type(link),
    }
    for scheme, types in LINK_TYPES.items()
    for name, link in types.items()
)


@dataclass(frozen=True)
class Annotations:
    """Five tables with the columns of SCHEMAS, which `kg.schema.events` explains.

    Offsets count characters of the document's text; a time that only dates its document has none.
    Within a document, ids are unique among events and times together, and among links. A link
    reads "source TYPE target" as it was annotated, and may name an id that nothing has.
    """

    documents: pl.DataFrame
    sentences: pl.DataFrame
    events: pl.DataFrame
    times: pl.DataFrame
    links: pl.DataFrame

    @classmethod
    def of(cls, **tables: pl.DataFrame | Sequence[Row]) -> "Annotations":
        """Take tables or lists of rows. An absent table is empty, and an absent column null."""
        return cls(**{name: _as_table(tables.get(name, []), SCHEMAS[name]) for name in SCHEMAS})

    @classmethod
    def joined(cls, parts: Iterable["Annotations"]) -> "Annotations":
        listed = [cls.of(), *parts]
        return cls(**{name: pl.concat(getattr(part, name) for part in listed) for name in SCHEMAS})

    def only(self, documents: Collection[str]) -> "Annotations":
        wanted = pl.Series(list(documents), dtype=pl.String).implode()
        return Annotations(
            self.documents.filter(pl.col("id").is_in(wanted)),
            *(
                table.filter(pl.col("document").is_in(wanted))
                for table in (self.sentences, self.events, self.times, self.links)
            ),
        )


def with_meaning(links: pl.DataFrame) -> pl.DataFrame:
    """Add `edge_type`, `turned` and `paper_type`. A link of unknown type orders nothing."""
    return links.join(
        _MEANINGS, on=["scheme", "type"], how="left", maintain_order="left"
    ).with_columns(
        pl.col("edge_type", "paper_type").fill_null(UNDETERMINED), pl.col("turned").fill_null(False)
    )


def by_document(table: pl.DataFrame) -> dict[str, list[Row]]:
    """Group a table's rows. A document that has none gets an empty list."""
    return defaultdict(list, table.rows_by_key("document", named=True))


def _as_table(rows: pl.DataFrame | Sequence[Row], schema: dict[str, pl.DataType]) -> pl.DataFrame:
    if not isinstance(rows, pl.DataFrame):
        return pl.DataFrame(rows, schema=schema)
    if rows.is_empty():
        return pl.DataFrame(schema=schema)
    absent = (pl.lit(None).alias(name) for name in schema if name not in rows.columns)
    return rows.with_columns(absent).select(pl.col(name).cast(to) for name, to in schema.items())
