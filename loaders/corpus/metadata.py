"""The documents of a shard's sentences, and what its comments and tags state about them."""

from dataclasses import dataclass

import polars as pl

from verbgraph.loaders.corpus.formats import DOCUMENT_ELEMENT, ENTITIES
from verbgraph.loaders.corpus.quotes import Quoter, attribute, comment
from verbgraph.loaders.corpus.shards import Shard
from verbgraph.loaders.dates import DATE_KEYS, YEAR, iso_days

_OPENS_A_DOCUMENT = rf"^(#\s*newdoc(\s+id|\s*$)|<{DOCUMENT_ELEMENT}[\s>])"
_ABOUT_ONE_SENTENCE = (
    r"^#\s*(sent_id|translit|newpar|newdoc\s+id|global\.|(line|text|text_[a-z]{2,3}|text_orig)\s*=)"
)
_COMMENT = r"^#\s*(?:newdoc[\s_]+|meta::)?(?P<key>[^\s=][^=]{0,79}?)\s*=\s*(?P<value>.*?)\s*$"
_NAME = r"[^\s=<>\x22\x27]*"
_DATE_OR_TITLE = r"(?i-u:title|date|year|creat|publish|timestamp)"
_START, _KEY, _ROW = pl.col("start"), pl.col("key"), pl.col("row")
# Comments in free text may each look like a new key, which would then hold for all that follows.
_MOST_KEYS = 100
_NEVER = 1 << 40  # a row past the end of any shard


@dataclass(frozen=True)
class Describer:
    shard: Shard
    quoter: Quoter

    def documents(self) -> pl.DataFrame:
        """A document runs from its mark, or the start of a piece, to the next one of those."""
        lines = self._lines()
        openings = self._openings(lines)
        stated = self._stated(lines, openings, _DATE_OR_TITLE)
        titles = stated.filter(key="title").select("sentence", title="value")
        first_place = pl.format("{}:{}", "file", "line").first().over("opened")
        return (
            self.quoter.placed()
            .with_columns(_ROW.cast(pl.Int64))
            .join_asof(openings, left_on="row", right_on="opened")
            .join(self._dates(stated), "sentence", "left", maintain_order="left")
            .join(titles, "sentence", "left", maintain_order="left")
            .select(
                "sentence",
                "file",
                "line",
                document=pl.coalesce("id", first_place),
                date="date",
                title="title",
            )
        )

    def metadata(self) -> pl.DataFrame:
        lines = self._lines()
        stated = self._stated(lines, self._openings(lines), "")
        dates = self._dates(stated).with_columns(year=pl.col("date").str.extract(YEAR))
        derived = dates.unpivot(index="sentence", variable_name="key").drop_nulls()
        found = pl.concat([derived, stated]).unique(["sentence", "key"], keep="first")
        return found.sort("sentence", "key")

    def _lines(self) -> pl.DataFrame:
        """Return the comments and tags. A piece's heading stands in the row above its first."""
        # Nearly all lines are of these kinds, and are spared the regular expressions.
        usual = _START.str.starts_with("# text =") | _START.str.starts_with("# sent_id")
        own = self.quoter.others.select(_ROW.cast(pl.Int64), "start").filter(~usual, _START != "")
        headings = [
            (int(row) - 1, line)
            for row, piece in zip(self.quoter.places.first_rows, self.shard, strict=True)
            for line in piece.heading
        ]
        if not headings:
            return own
        carried = pl.DataFrame(headings, own.schema, orient="row")
        return pl.concat([own, carried]).sort("row", maintain_order=True)

    def _openings(self, lines: pl.DataFrame) -> pl.DataFrame:
        """Return the row at which each piece and document is `opened`, and the document's `id`."""
        pieces = pl.DataFrame({"opened": self.quoter.places.first_rows - 1})
        marks = lines.filter(_START.str.contains(_OPENS_A_DOCUMENT)).select(
            opened="row", id=pl.coalesce(comment("newdoc id"), attribute("id"))
        )
        return pl.concat([pieces, marks], how="diagonal").sort("opened", maintain_order=True)

    def _stated(self, lines: pl.DataFrame, openings: pl.DataFrame, wanted: str) -> pl.DataFrame:
        """Return `sentence, key, value` for the keys that match `wanted`."""
        firsts = self.quoter.firsts
        lines = lines.with_row_index("order")
        if self.quoter.layout.vertical:
            ends = pl.Series(self.quoter.places.first_rows - 1)
            statements = _attributes(lines, wanted, self.quoter.sentence_tags())
        else:
            ends, statements = openings["opened"], _comments(lines, wanted)
        statements = statements.filter(_KEY.str.contains(wanted))
        keys = statements.group_by("key").len().top_k(_MOST_KEYS, by=["len", "key"])
        statements = statements.join(keys, "key", "semi", maintain_order="left")
        ends = ends.extend_constant(_NEVER, 1)
        until = pl.min_horizontal(
            "until", ends.gather(ends.search_sorted(statements["row"], "right"))
        )
        rows = pl.lit(firsts["row"].cast(pl.Int64))
        covered = pl.int_ranges(rows.search_sorted(_ROW), rows.search_sorted(until))
        return (
            statements.sort("order", maintain_order=True)
            .select("key", pl.col("value").str.normalize("NFC"), sentence=covered)
            .explode("sentence")
            .drop_nulls()
            .unique(["sentence", "key"], keep="last")
            .filter(~pl.col("value").is_in(["", "-", "_"]))
            .select(pl.lit(firsts["sentence"]).gather(pl.col("sentence")), "key", "value")
        )

    def _dates(self, stated: pl.DataFrame) -> pl.DataFrame:
        key = _KEY.str.replace_all(r"[\s_-]", "").cast(pl.Enum(DATE_KEYS), strict=False)
        dates = stated.with_columns(key).drop_nulls()
        dates = dates.with_columns(date=iso_days(dates["value"]))
        dates = dates.filter(pl.col("date").str.contains(YEAR)).sort("key", "date")
        return dates.unique("sentence", keep="first").select("sentence", "date")


def _comments(lines: pl.DataFrame, wanted: str) -> pl.DataFrame:
    """A comment holds `until` its key is stated again, or its document ends."""
    opens = _START.str.contains(_OPENS_A_DOCUMENT)
    return (
        lines.filter(_START.str.starts_with("#"), ~_START.str.contains(_ABOUT_ONE_SENTENCE), ~opens)
        .filter(_START.str.contains(wanted))
        .select("order", "row", _START.str.extract_groups(_COMMENT).struct.unnest())
        .drop_nulls()
        .with_columns(_KEY.str.to_lowercase())
        .with_columns(until=_ROW.shift(-1).over("key"))
    )


def _attributes(lines: pl.DataFrame, wanted: str, outer_rows: pl.Series) -> pl.DataFrame:
    """An attribute holds `until` its element ends. Those of a <p> have keys such as `p.type`."""
    element = _START.str.splitn(" ", 2).struct[0].str.strip_chars("</>")
    tags = lines.filter(_START.str.starts_with("<"), _START.str.contains(wanted))
    tags = tags.with_columns(element=element).filter(~_START.str.ends_with("/>"))
    is_document = pl.col("element").str.contains(f"^{DOCUMENT_ELEMENT}$")
    tags = tags.filter(is_document | _ROW.is_in(outer_rows.implode()))
    names = "|".join(map(pl.escape_regex, tags["element"].unique()))
    ends = lines.filter(_START.str.contains(rf"^</?({names})[ >]"))
    ends = ends.select("order", until=_ROW.shift(-1).over(element))
    # Regular expressions that capture are several times as slow as splitting what one has found.
    found = _START.str.extract_all(rf"""\s{_NAME}(?:{wanted}){_NAME}\s*=\s*(?:"[^"]*"|'[^']*')""")
    key, value = (pl.col("pair").str.splitn("=", 2).struct[n].str.strip_chars() for n in (0, 1))
    return (
        tags.join(ends, "order")
        .select("order", "row", "until", "element", is_document=is_document, pair=found)
        .explode("pair")
        .with_columns(key=key, value=value.str.slice(1).str.head(-1).str.replace_many(ENTITIES))
        .filter(_KEY != "id")
        .with_columns(
            key=pl.when("is_document")
            .then(_KEY)
            .otherwise(pl.col("element") + "." + _KEY)
            .str.to_lowercase()
        )
    )
