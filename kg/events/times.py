"""Finding dates and durations.

Each word becomes one character that stands for its kind and meaning, so that a pack's patterns are
one regular expression over a whole corpus.
"""

import re

import polars as pl
from verbgraph.kg.events.language import TimeGrammar
from verbgraph.kg.words.tokens import as_written

DATE, DURATION = "DATE", "DURATION"

# Kinds of word that are digits in every language. The first that fits counts.
_SHAPES = {
    "YYYY": r"^(1[5-9]|20)[0-9]{2}\.?$",
    "DD": r"^(0?[1-9]|[12][0-9]|3[01])\.?$",
    "NUMBER": r"^[0-9]{1,3}$",
    "DIGITS": r"^([0-9]{1,2}[./][0-9]{1,2}[./][0-9]{4}|[0-9]{4}-[0-9]{2}-[0-9]{2})\.?$",
}
_OTHER, _FIRST_SYMBOL = "_", 0x100


def mark_times(tokens: pl.DataFrame, grammar: TimeGrammar) -> pl.DataFrame:
    """Add `time`, a number that the words of one expression share, and its `time_type`.

    `time_word` is what a word means, in English or in digits, even outside an expression.
    """
    forms = _meanings(tokens["form"].unique(), grammar)
    tokens = tokens.join(forms, on="form", how="left", maintain_order="left")
    ends_sentence = pl.col("sentence").ne_missing(pl.col("sentence").shift(-1))
    spelled = pl.col("symbol").fill_null(_OTHER) + pl.when(ends_sentence).then(
        pl.lit("\n")
    ).otherwise(pl.lit(" "))
    matches = compiled(grammar).finditer(tokens.select(spelled.str.join()).item())
    found = pl.DataFrame(
        [(match.start() // 2, (match.end() + 1) // 2, match.lastgroup) for match in matches],
        {"first": pl.UInt32, "after": pl.UInt32, "time_type": pl.String},
        orient="row",
    )
    rows = found.with_row_index("time").with_columns(row=pl.int_ranges("first", "after"))
    rows = rows.explode("row").drop_nulls("row")
    return tokens.drop("symbol").with_columns(
        pl.repeat(None, len(tokens), dtype=rows[name].dtype, eager=True)
        .scatter(rows["row"], rows[name])
        .alias(name)
        for name in ("time", "time_type")
    )


def compiled(grammar: TimeGrammar) -> re.Pattern[str]:
    """Raises re.error for a pattern that is malformed, or that names no kind or word."""
    symbols = _symbols(grammar)

    def one_word(name: re.Match[str]) -> str:
        if not (fitting := "".join(s for names, s in symbols.items() if name[0] in names)):
            raise re.error(f"'{name[0]}' is no kind of word, and no word of one")
        return f"(?:[{fitting}] ?+)"  # a newline, which ends a sentence, ends the match

    def any_of(patterns: list[str]) -> str:
        spelled = (
            "".join(re.sub(r"[A-Za-z]+", one_word, part) for part in p.split()) for p in patterns
        )
        return "|".join(spelled) or "(?!)"

    opens = f"(?=[{''.join(symbols.values())}])"  # most words fail here, at once
    dates, durations = any_of(grammar.dates), any_of(grammar.durations)
    return re.compile(f"{opens}(?:(?P<{DATE}>{dates})|(?P<{DURATION}>{durations}))")


def _symbols(grammar: TimeGrammar) -> dict[tuple[str, str], str]:
    listed = [(kind, word) for kind, words in grammar.words.items() for word in words]
    names = [*((shape, "") for shape in _SHAPES), *listed]
    return {name: chr(code) for code, name in enumerate(names, _FIRST_SYMBOL)}


def _meanings(forms: pl.Series, grammar: TimeGrammar) -> pl.DataFrame:
    """Return those forms that have a `symbol`. One listed with a capital needs its capital."""
    symbols, form = _symbols(grammar), pl.col("form")
    listed = pl.DataFrame(
        [
            (written, symbols[kind, word], word)
            for kind, words in grammar.words.items()
            for word, spellings in words.items()
            for spelling in spellings
            for written in (as_written(spelling) if spelling.islower() else [spelling])
        ],
        dict.fromkeys(("form", "symbol", "time_word"), pl.String),
        orient="row",
    )
    shape = pl.coalesce(
        pl.when(form.str.contains(pattern)).then(pl.lit(symbols[name, ""]))
        for name, pattern in _SHAPES.items()
    )
    digits = forms.to_frame().with_columns(symbol=shape, time_word=form.str.strip_suffix("."))
    return pl.concat([listed, digits.drop_nulls()]).unique("form", keep="first")
