"""Where the times of a table lie in the calendar, and the day on which a document was written."""

from datetime import date

import polars as pl

from verbgraph.kg.timelines.spans import calendar_span

_PARTS_OF_A_SPAN = ("START", "MID", "END")


def with_calendar(times: pl.DataFrame) -> pl.DataFrame:
    """Add `earliest` and `latest`, between which a time must lie, and whether it is `exact`.

    Only a plain date is taken to fill its span: "late 1998" and a summer lie within theirs.
    """
    spans = pl.DataFrame(
        [(v, *span) for v in times["value"].drop_nulls().unique() if (span := calendar_span(v))],
        {"value": pl.String, "earliest": pl.String, "latest": pl.String},
        orient="row",
    )
    kind, mod = pl.col("type").fill_null("DATE"), pl.col("mod")
    placed = kind.is_in(["DATE", "TIME"]) & (mod.is_null() | mod.is_in(_PARTS_OF_A_SPAN))
    exact = (kind == "DATE") & mod.is_null() & ~pl.col("value").str.contains("[TXBS]|FA|WI")
    return times.join(spans, on="value", how="left", maintain_order="left").with_columns(
        pl.when(placed).then(pl.col("earliest", "latest")),
        exact=pl.when(placed & pl.col("earliest").is_not_null()).then(exact),
    )


def written_on(written: str | None) -> date | None:
    """Return the day that a document's date names, if it names one."""
    try:
        day = date.fromisoformat((written or "")[:10])
    except ValueError:
        return None
    return day if 1000 < day.year < 9000 and "W" not in str(written) else None
