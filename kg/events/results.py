"""What extraction found, as annotated documents."""

import polars as pl

from verbgraph.kg.events.texts import Texts
from verbgraph.kg.schema.algebra import PAPER
from verbgraph.kg.schema.events import CREATION_TIME
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.kg.times.fields import DATE

# A participle may be tagged as an adjective. Its lemma is then its verb's, or else its own form.
_HAS_A_VERBS_LEMMA = pl.col("pos").is_in(["verb", "auxiliary"]) | (
    (pl.col("verb_form") != "") & ~pl.col("word").str.starts_with(pl.col("lemma"))
)
_DATE_ID = "t0"  # of the time that dates a document
_ROUNDED = pl.col("confidence").cast(pl.Float64).round(3)


def numbered_ids(prefix: str) -> pl.Expr:
    return pl.format("{}{}", pl.lit(prefix), pl.int_range(1, pl.len() + 1).over("text"))


def as_annotations(
    texts: Texts,
    words: pl.DataFrame,
    events: pl.DataFrame,
    times: pl.DataFrame,
    links: pl.DataFrame,
) -> Annotations:
    sentences = words.group_by("sentence", maintain_order=True).agg(
        pl.first("text", "start"), pl.last("end")
    )
    times = times.with_columns(id=numbered_ids("t"))
    intervals = pl.concat(t.select("text", "id") for t in (events.drop_nulls("row"), times))
    links = links.with_columns(
        text=intervals["text"].gather(links["source"]),
        source=intervals["id"].gather(links["source"]),
        target=intervals["id"].gather(links["target"]).fill_null(_DATE_ID),
        scheme=pl.lit(PAPER),
    ).with_columns(id=numbered_ids("l"))

    verbs = words.select(pl.when(_HAS_A_VERBS_LEMMA).then("lemma")).to_series()
    lemmas = verbs.gather(events["row"])
    if "given" in events:
        events = events.with_columns(pl.col("verb").fill_null(lemmas)).sort("given")
    else:
        events = events.with_columns(_ROUNDED, verb=lemmas)
    creation_times = (
        texts.documents.with_row_index("row")
        .drop_nulls("date")
        .select(
            text="row",
            id=pl.lit(_DATE_ID),
            type=pl.lit(DATE),
            value="date",
            function=pl.lit(CREATION_TIME),
        )
    )
    tables = {
        "sentences": sentences,
        "events": events,
        "times": pl.concat([creation_times, times], how="diagonal"),
        "links": links.with_columns(_ROUNDED),
    }
    ids = texts.documents["id"]
    return Annotations.of(
        documents=texts.documents,
        **{name: t.with_columns(document=ids.gather(t["text"])) for name, t in tables.items()},
    )


def event_rows(found: Annotations) -> pl.DataFrame:
    """Give each event and time a row, in the order of the text, with the links that leave it."""
    links = found.links.group_by("document", id="source").agg(
        relations=pl.format("{} {}", "type", "target").str.join(", ")
    )
    mentions = pl.concat([found.events, found.times.rename({"type": "class"})], how="diagonal")
    sentences = found.sentences.select(
        "document", "start", sentence=pl.int_range(1, pl.len() + 1).over("document")
    )
    return (
        mentions.drop_nulls("start")
        .sort(pl.col("document").cast(pl.Enum(found.documents["id"])), "start", maintain_order=True)
        .join_asof(sentences, on="start", by="document", check_sortedness=False)
        .join(links, on=["document", "id"], how="left", maintain_order="left")
        .select(
            "document",
            "sentence",
            "id",
            "word",
            "class",
            "value",
            "confidence",
            "relations",
            "polarity",
            "modality",
        )
    )
