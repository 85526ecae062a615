"""Finding the times of parsed documents, each with its value and the word that it dates."""

from itertools import groupby

import msgspec
import polars as pl

from verbgraph.kg.timelines.dates import written_on
from verbgraph.kg.times.fields import DURATION, Fields
from verbgraph.kg.times.grammar import TimeGrammar
from verbgraph.kg.times.matching import Match, match_times
from verbgraph.kg.times.syntax import with_syntax
from verbgraph.kg.times.values import Mention, resolve

_MATCHES = msgspec.json.Decoder(list[Match])


def mark_times(tokens: pl.DataFrame, grammar: TimeGrammar) -> pl.DataFrame:
    """Add `time`, a number that the words of one expression share, and its `time_type`.

    `time_matches` keeps what was found, on the first word of each expression, for `find_times`.
    """
    matches = list(match_times(tokens, grammar))
    own = [(row, n, m.type) for n, m in enumerate(matches) for row in range(m.first, m.last + 1)]
    marks = pl.DataFrame(own, {"row": pl.UInt32, "time": pl.UInt32, "time_type": str}, orient="row")
    kept = pl.DataFrame(
        [(row, msgspec.json.encode([*own])) for row, own in groupby(matches, lambda m: m.first)],
        {"row": pl.UInt32, "time_matches": pl.Binary},
        orient="row",
    )
    rows = tokens.select(row=pl.int_range(pl.len(), dtype=pl.UInt32))
    for table in (marks.unique("row", keep="first"), kept):
        rows = rows.join(table, on="row", how="left", maintain_order="left")
    return tokens.hstack(rows.drop("row"))


def find_times(words: pl.DataFrame, documents: pl.DataFrame, grammar: TimeGrammar) -> pl.DataFrame:
    """Return a row for each time among marked words, in the order of the text.

    Beside `text`, `sentence`, `start`, `end`, `word` and TIMEX3's `type`, `value` and `mod`:
        top, governor  the rows of its head word, and of the word that it modifies
        signal         what its preposition says: AT, BEFORE, AFTER, SINCE, UNTIL or BY
        shift          -1, 0 or 1 if it lies before, at or after the last time of the story
    """
    matches = [m for kept in words["time_matches"].drop_nulls() for m in _MATCHES.decode(kept)]
    times = pl.DataFrame(
        [(m.first, m.last, m.start, m.end, m.joiner) for m in matches],
        {"first": pl.UInt32, "last": pl.UInt32, "start": int, "end": int, "joiner": str},
        orient="row",
    )
    times = with_syntax(times.hstack(words["text", "sentence"][times["first"]]), words, grammar)
    times = _with_ranges(times, grammar)
    opening = words.group_by("text").agg(pl.min("sentence"))
    before = pl.col("text").replace_strict(*opening, return_dtype=pl.Int64) - 1
    context = times.select(
        pl.col("sentence") - before, "tense", "direct", "reports", "signal", "joined"
    ).rows()
    mentions = [Mention(m.type, m.fields, *own) for m, own in zip(matches, context, strict=True)]
    dates, texts = documents["date"].to_list(), documents["text"].to_list()
    for number, own in groupby(zip(times["text"], mentions, strict=True), lambda pair: pair[0]):
        resolve([mention for _, mention in own], written_on(dates[number]))

    quoted = [texts[n][start:end] for n, start, end in times.select("text", "start", "end").rows()]
    read = pl.DataFrame(
        [(m.type, m.value, m.fields.get("mod"), _signal(m), _shift(m.fields)) for m in mentions],
        {"type": str, "value": str, "mod": str, "signal": str, "shift": pl.Int8},
        orient="row",
    )
    # In "a vote is expected on Friday", a day that is still to come does not date the expecting.
    is_ahead = pl.Series([m.is_ahead for m in mentions], dtype=pl.Boolean)
    plan = pl.when(read["signal"] == "AT").then("plan")
    governor = pl.when(pl.col("plans") & is_ahead).then(plan).otherwise("governor")
    times = times.select("text", "sentence", "start", "end", "top", governor=governor)
    return times.with_columns(*read, word=pl.Series(quoted, dtype=pl.String))


def _with_ranges(times: pl.DataFrame, grammar: TimeGrammar) -> pl.DataFrame:
    """Mark each time that is `joined` to the one before. The two ends of a range share a verb."""
    joiner, signal = pl.col("joiner"), pl.col("signal")
    joined = joiner.is_in(grammar.file.ranges.split())
    is_dash = joiner.str.contains(r"^\p{Pd}$")
    ends_range = joined & (is_dash | (signal.shift() == "BETWEEN") | (signal == "UNTIL"))
    ends_range = ends_range.fill_null(False)
    return times.with_columns(
        *(
            pl.when(ends_range).then(pl.col(name).shift()).otherwise(name).alias(name)
            for name in ("governor", "tense", "direct", "plans", "plan")
        ),
        joined=joined,
        signal=pl.when(ends_range)
        .then(pl.lit("UNTIL"))
        .when(ends_range.shift(-1))
        .then(pl.lit("SINCE"))
        .when(signal != "BETWEEN")
        .then(signal),
    )


def _signal(mention: Mention) -> str | None:
    """A duration is AT only if something lasts so long, unlike in "two hours later"."""
    if mention.type != DURATION:
        return None if mention.signal == "FOR" else mention.signal
    if "shift" in mention.fields:
        return None
    return "AT" if mention.signal == "FOR" else mention.signal


def _shift(fields: Fields) -> int | None:
    return int(fields.get("shift", 0)) if fields.get("from") == "story" else None
