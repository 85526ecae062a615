"""Marked time expressions as rows: each with its value, and the word that it dates."""

import polars as pl
from verbgraph.kg.events.language import TimeGrammar, by_word
from verbgraph.kg.events.time_values import date_value, duration_value
from verbgraph.kg.events.times import DATE
from verbgraph.kg.events.words import dependants


def find_times(words: pl.DataFrame, documents: pl.DataFrame, grammar: TimeGrammar) -> pl.DataFrame:
    """`governor` is the row of the word that a time modifies, and `link` their relation."""
    times = _expressions(words)
    # In "at the end of May" and "2010. godine", the date hangs on another word for time.
    head = words["head"].gather(times["top"])
    top = head.zip_with((words["time_word"].gather(head) != "").fill_null(False), times["top"])

    is_preposition = (pl.col("role") == "preposition") & pl.col("time").is_null()
    preposition = dependants(words, is_preposition, pl.col("word")).gather(top)
    links = by_word({str(link): prepositions for link, prepositions in grammar.links.items()})
    link = preposition.replace_strict(links, default=None, return_dtype=pl.String)
    tense = words["clause_tense"].gather(top)
    times = times.with_columns(
        governor=words["head"].gather(top),
        link=pl.when(pl.col("type") == DATE).then(link),
        tense=pl.when(tense.str.contains_any(grammar.future))
        .then(pl.lit("future"))
        .when(tense.str.contains("Past"))
        .then(pl.lit("past"))
        .otherwise(pl.lit("present")),
    )

    texts, dates = documents["text"].to_list(), documents["date"].to_list()
    values = [
        date_value(phrase, dates[n], tense, grammar.date_order)
        if kind == DATE
        else duration_value(phrase)
        for n, kind, phrase, tense in times.select("text", "type", "phrase", "tense").rows()
    ]
    quoted = [texts[n][start:end] for n, start, end in times.select("text", "start", "end").rows()]
    return times.with_columns(
        word=pl.Series(quoted, dtype=pl.String), value=pl.Series(values, dtype=pl.String)
    )


def _expressions(words: pl.DataFrame) -> pl.DataFrame:
    """Give each expression its `phrase` in English, and its `top` word in the tree."""
    is_top = words["time"].gather(words["head"]).ne_missing(words["time"])
    meaning = pl.col("time_word")
    return (
        words.select("row", "text", "start", "end", "time", "time_type", meaning, is_top=is_top)
        .drop_nulls("time")
        .group_by("time", maintain_order=True)
        .agg(
            pl.first("text", "start"),
            pl.last("end"),
            type=pl.first("time_type"),
            phrase=meaning.filter(meaning != "").str.join(" "),
            top=pl.col("row").filter("is_top").last(),
        )
        .with_columns(
            pl.col("phrase")
            .str.replace(r"\b(week|month|year) day$", "1 $1")  # "tjedan dana", a week of days
            .str.replace("^ago (.+)", "$1 ago")
        )
    )
