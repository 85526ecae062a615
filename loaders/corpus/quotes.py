"""The text and the place of a shard's sentences."""

from dataclasses import dataclass, field

import polars as pl

from verbgraph.kg.words.tokens import composed
from verbgraph.loaders.corpus.formats import ENTITIES, Layout
from verbgraph.loaders.corpus.lines import Places

_START = pl.col("start")


@dataclass(frozen=True)
class Quoter:
    words: pl.DataFrame
    firsts: pl.DataFrame  # each `sentence` with the `row` of its first word
    others: pl.DataFrame  # the lines that are not words
    places: Places
    layout: Layout
    _quoted: list[pl.DataFrame] = field(default_factory=list)

    def quote(self, sentences: pl.Series) -> pl.DataFrame:
        """The counters ask for many of the same sentences, so each is put together only once."""
        new = filter_sentences(self.firsts, sentences, True)
        for earlier in self._quoted:
            new = filter_sentences(new, earlier["sentence"], False)
        self._quoted.append(self._quotes(new))
        return filter_sentences(pl.concat(self._quoted), sentences, True).sort("sentence")

    def _quotes(self, firsts: pl.DataFrame) -> pl.DataFrame:
        """Take a sentence's text from its `# text` comment, or else spell it from its words."""
        described = self._described(firsts)
        untold = described.filter(pl.col("text").is_null())["sentence"]
        if len(untold):
            described = described.update(self._spelled(untold), on="sentence")
        place = pl.format("{}:{}", "file", "line")
        return described.select(
            "sentence",
            text=composed(pl.col("text")),
            source=pl.coalesce(pl.format("{} ({})", place, "sent_id"), place),
        )

    def placed(self) -> pl.DataFrame:
        """Add each sentence's `file` and `line` to `firsts`."""
        firsts = self.firsts
        cites = self.layout.cites_text  # only then is the place in a comment, which is slow to read
        return self._described(firsts) if cites else firsts.hstack(self.places.of(firsts["row"]))

    def sentence_tags(self) -> pl.Series:
        """Return the rows of the tags around sentences, but not of a <name> within one."""
        around = filter_sentences(self.others, self.firsts["sentence"], False)["row"]
        return pl.concat([around, self.others.filter("is_break")["row"]]).cast(pl.Int64)

    def _spelled(self, sentences: pl.Series) -> pl.DataFrame:
        words = filter_sentences(
            self.words.select("sentence", "row", "form", "misc"), sentences, True
        )
        glue = filter_sentences(self.others, sentences, True).filter(
            _START.str.starts_with("<g/>")
        )["row"]
        glued = pl.col("misc").str.contains("SpaceAfter=No", literal=True)
        glued |= (pl.col("row") + 1).is_in(glue.implode())
        glued |= pl.col("form") == ""  # the later words of a contraction
        text = pl.when(glued).then("form").otherwise(pl.col("form") + " ").str.join()
        spelled = words.group_by("sentence").agg(text=text)
        text = pl.col("text").str.strip_chars_end()
        return spelled.with_columns(
            text.str.replace_many(ENTITIES) if self.layout.vertical else text
        )

    def _described(self, firsts: pl.DataFrame) -> pl.DataFrame:
        """Add `file`, `line`, `sent_id` and `text` to sentences, given their first `row`."""
        # A tab splits a comment into columns; such a comment is left unused rather than cut.
        comments = filter_sentences(self.others, firsts["sentence"], True).filter(
            "is_comment", "one_column"
        )
        fields = {"sent_id": comment("sent_id"), "text": comment("text")}
        if self.layout.vertical:
            fields["sent_id"] = pl.when(pl.col("is_break")).then(attribute("id"))
        if self.layout.cites_text:
            fields["cited"] = comment("line").cast(pl.Int64)
        described = firsts.hstack(self.places.of(firsts["row"]))
        for name, value in fields.items():
            given = comments.select("sentence", value.alias(name)).drop_nulls()
            last = given.filter(pl.col("sentence").ne_missing(pl.col("sentence").shift(-1)))
            described = described.join(last, "sentence", "left", maintain_order="left")
        return described.with_columns(line="cited") if self.layout.cites_text else described


def filter_sentences(lines: pl.DataFrame, sentences: pl.Series, wanted: bool) -> pl.DataFrame:
    return lines.filter(pl.col("sentence").is_in(sentences.implode()) == wanted)


def comment(key: str) -> pl.Expr:
    # Cutting off the opening is several times as fast as capturing the rest.
    opening = rf"^#\s*{key}\s*=\s*"
    stating = pl.when(_START.str.contains(opening + r"\S")).then(_START)
    return stating.str.replace(opening, "").str.strip_chars_end()


def attribute(name: str) -> pl.Expr:
    tag = pl.when(_START.str.starts_with("<")).then(_START)
    return pl.coalesce(tag.str.extract(rf"\s{name}={mark}([^{mark}]+){mark}") for mark in "\"'")
