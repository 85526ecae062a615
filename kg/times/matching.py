"""Running a grammar's patterns over a token table.

Tokenizers disagree about "3-5", "12." and "twenty-five", so every token is first cut into pieces:
runs of letters, runs of digits, single signs, and the parts of a compound such as "Montagabend".
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import polars as pl

from verbgraph.kg.times.fields import Fields
from verbgraph.kg.times.grammar import (
    CLASSES,
    FIRST_MARK,
    INSIDE,
    JOINS,
    SPACED,
    TOUCHING,
    UNLISTED,
    Rule,
    TimeGrammar,
)

_PIECE = r"[\p{L}\p{M}\p{Cf}]+|[0-9]+|\S"
_CONTENT_WORDS = ("noun", "plural", "name", "number", "adjective", "adverb", "other")
_LONGEST_COMPOUND = 60
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))


class Match(NamedTuple):
    first: int  # the rows of its first and last token
    last: int
    start: int
    end: int
    type: str
    fields: Fields
    joiner: str  # the piece between it and the time before, if there is only one


def match_times(tokens: pl.DataFrame, grammar: TimeGrammar) -> Iterator[Match]:
    """Of matches that overlap, the one that starts first counts, and then the longest."""
    pieces = _worth_searching(_pieces(tokens, grammar))
    spelled = pieces.select(pl.col("spelled").str.join()).item()
    rows, words, starts, ends = (
        pieces[name].to_list() for name in ("row", "piece", "start", "end")
    )
    candidates = [
        (found.start("start"), -found.end("end"), -len(found[0]), order, found)
        for order, rule in enumerate(grammar.rules)
        for found in _overlapping(rule.pattern, spelled)
    ]
    done = -2
    for *_, order, found in sorted(candidates, key=lambda candidate: candidate[:4]):
        first, after = found.start("start") // 2, found.end("end") // 2
        if first < done or first == after:
            continue
        joiner = words[done].lower() if first == done + 1 else ""
        done, rule = after, grammar.rules[order]
        if rule.type:
            fields = _fields(found, rule, words, grammar)
            last = after - 1
            yield Match(
                rows[first], rows[last], starts[first], ends[last], rule.type, fields, joiner
            )


def _overlapping(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    at = 0
    while at < len(text) and (found := pattern.search(text, at)):
        yield found
        at = found.start() + 1


def _fields(found: re.Match[str], rule: Rule, words: list[str], grammar: TimeGrammar) -> Fields:
    """Collect what the groups say. The words around a time only add what it does not say itself."""
    own: Fields = {}
    around: Fields = {}
    for name, text in found.groupdict().items():
        if text is not None and (capture := rule.captures.get(name)):
            start, end = found.span(name)
            is_own = found.start("start") <= start and end <= found.end("end")
            fields = own if is_own else around
            if capture.role and text:
                fields[capture.role] = _number(words[start // 2 : end // 2], grammar)
            elif capture.kind:
                fields |= grammar.meaning(capture.kind, words[start // 2])
            else:
                fields |= capture.fields or {}
    return around | own


def _number(words: list[str], grammar: TimeGrammar) -> str:
    """Read digits as they stand, and add up or multiply number words."""
    if digits := "".join(word for word in words if word.isdecimal()):
        return digits
    thousands = rest = 0.0
    for value in filter(None, map(grammar.number, words)):
        if value == 1000:
            thousands, rest = (rest or 1) * 1000, 0
        elif value == 100:
            rest = (rest or 1) * 100
        elif 10 <= rest <= 20 and value >= 10:  # nineteen ninety
            rest = rest * 100 + value
        else:
            rest += value
    return f"{thousands + rest:g}"


def _pieces(tokens: pl.DataFrame, grammar: TimeGrammar) -> pl.DataFrame:
    """Give each piece its token's `row`, its offsets, its symbol and its mark."""
    is_plural = (pl.col("word_class") == "noun") & pl.col("features").str.contains("Number=Plur")
    word_class = pl.when(is_plural).then(pl.lit("plural")).otherwise(pl.col("word_class").cast(str))
    pieces = (
        tokens.select(
            "sentence",
            "form",
            "start",
            place=word_class.fill_null("other").cast(pl.Enum(CLASSES)).to_physical(),
        )
        .with_row_index("row")
        .join(_cut_forms(tokens["form"].unique(), grammar), on="form", maintain_order="left_right")
        .with_columns(start=pl.col("start") + pl.col("offset"))
        .with_columns(end=pl.col("start") + pl.col("length"))
    )
    touches = (pl.col("start") == pl.col("end").shift()).fill_null(False)
    shape = pl.col("shape")
    # A number such as 2.5 or 10:30 is one word, and so is A320.
    in_number = touches & touches.shift(-1) & (shape == ".")
    in_number &= (shape.shift() == "0") & (shape.shift(-1) == "0")
    in_word = touches & shape.is_in(["a", "0"]) & shape.shift().is_in(["a", "0"])
    inside = in_word | in_number | in_number.shift()
    join = pl.when(inside).then(INSIDE).when(touches).then(TOUCHING).otherwise(SPACED)
    marks = pl.Series([chr(FIRST_MARK + n) for n in range(len(CLASSES) * len(JOINS))])
    return pieces.with_columns(mark=pl.lit(marks).gather(pl.col("place") * len(JOINS) + join))


def _cut_forms(forms: pl.Series, grammar: TimeGrammar) -> pl.DataFrame:
    """Return a row for each piece of each form."""
    parts = grammar.compound_parts()

    @cache
    def lengths(word: str) -> tuple[int, ...] | None:
        """Split a word into listed words, the longest first."""
        for length in range(len(word), 1, -1):
            if word[:length] in parts:
                if length == len(word):
                    return (length,)
                if rest := lengths(word[length:]):
                    return (length, *rest)
        return None

    def described(run: str) -> Iterator[tuple[str, int, str, bool]]:
        word = unicodedata.normalize("NFC", run).translate(_INVISIBLE) or run
        split = lengths(word.lower()) if parts and len(word) <= _LONGEST_COMPOUND else None
        at = 0
        for length in split or (len(word),):
            piece, at = word[at : at + length], at + length
            # The last piece takes up what normalising has removed.
            written = length + (len(run) - len(word)) * (at >= len(word))
            yield piece, written, grammar.symbol(piece), grammar.has_meaning(piece)

    runs = forms.to_frame("form").with_columns(run=pl.col("form").str.extract_all(rf"{_PIECE}|\s"))
    runs = runs.explode("run").drop_nulls()
    pieces = pl.DataFrame(
        [(run, *piece) for run in runs["run"].unique() for piece in described(run)],
        {"run": str, "piece": str, "length": pl.Int64, "symbol": str, "meaningful": bool},
        orient="row",
    )
    piece, length = pl.col("piece"), pl.col("length")
    shapes = {"a": r"^\p{L}", "0": "^[0-9]", ".": "^[.,:]"}
    shape = pl.coalesce(
        *(pl.when(piece.str.contains(start)).then(pl.lit(name)) for name, start in shapes.items()),
        pl.lit(""),
    )
    return (
        runs.join(pieces.with_columns(shape=shape), on="run", maintain_order="left_right")
        .with_columns(before=length.cum_sum() - length)
        .with_columns(offset=pl.col("before") - pl.col("before").first().over("form"))
        .filter(piece.str.contains(r"\S"))
        .drop("run", "before")
    )


def _worth_searching(pieces: pl.DataFrame) -> pl.DataFrame:
    """Keep the runs of listed pieces, with a piece on either side, but not runs such as "of the".

    A row of two newlines follows each sentence, so that no pattern reaches into the next.
    """
    listed = pl.col("symbol") != UNLISTED
    opens = ~listed | pl.col("sentence").ne_missing(pl.col("sentence").shift())
    pieces = pieces.with_row_index("at").with_columns(run=opens.cum_sum())
    is_content = pl.col("place").is_in([CLASSES.index(name) for name in _CONTENT_WORDS])
    meaningful = pieces.filter(listed, pl.col("meaningful") | is_content)["run"].implode()
    wanted = listed & pl.col("run").is_in(meaningful)
    kept = pieces.filter(wanted | wanted.shift() | wanted.shift(-1))
    breaks = kept.unique("sentence", keep="last").select(
        "at", piece=pl.lit(""), spelled=pl.lit("\n\n")
    )
    kept = kept.select(
        "at", "row", "piece", "start", "end", spelled=pl.col("symbol") + pl.col("mark")
    )
    return pl.concat([kept, breaks], how="diagonal").sort("at", maintain_order=True)
