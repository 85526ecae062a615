"""What the classifiers may know of each word. Their features are these columns, combined."""

import re
from collections.abc import Iterable

import polars as pl

from verbgraph.kg.base.distinct import per_value
from verbgraph.kg.events.language import Cues, by_word
from verbgraph.kg.words.tokens import folded

# Names and function words are not events. Parsers call "had" an auxiliary even where it is none.
MAY_BE_EVENT = pl.col("pos").is_in(["verb", "auxiliary", "noun", "adjective", "adverb"])

_STEPS_TO_A_FINITE_VERB = 3  # a word takes its tense from at most so many heads up
_SHORTEST_PART = 4
_CONJUNCTION_LABELS = ["mark", "cp"]  # UD's and ClearNLP's, and TIGER's


def describe_words(tokens: pl.DataFrame, cues: Cues, valence: dict[str, str]) -> pl.DataFrame:
    """Add to a detailed token table what each word is, and what the words around say of it."""
    words = tokens.with_row_index("row").with_columns(
        *per_value(tokens["form"], word=folded("value")),
        *per_value(tokens["lemma"].fill_null(tokens["form"]), lemma=folded("value")),
        *per_value(
            tokens["features"].fill_null(""),
            case=_morphology("Case"),
            number=_morphology("Number"),
            verb_form=_morphology("VerbForm", "Mood"),
            inflection=_morphology("VerbForm", "Tense", "Voice"),
        ),
        pos=pl.col("word_class").cast(pl.String).fill_null("other"),
        label=pl.col("label").fill_null("_"),
    )
    word, lemma, role = pl.col("word"), pl.col("lemma"), pl.col("role")
    kinds = by_word({kind: lemmas.split() for kind, lemmas in cues.kinds.items()})
    listed = _head_of_compound(words, kinds) if cues.compounds else lemma
    is_marker = (role == "preposition") | pl.col("label").is_in(_CONJUNCTION_LABELS)
    words = words.with_columns(
        kind=pl.col("pos") + listed.replace_strict(kinds, default="", return_dtype=pl.String),
        valence=lemma.replace_strict(valence, default=None, return_dtype=pl.String),
        is_modal=lemma.is_in(cues.modals),
        is_negation=word.is_in(cues.negations),
        auxiliaries=dependants(words, role == "auxiliary", word.replace(by_word(cues.auxiliaries))),
        marker=dependants(words, is_marker | word.is_in(cues.connectives), word),
        negated=dependants(words, word.is_in(cues.negations), pl.lit("not")),
        subject=dependants(words, role == "subject", pl.col("pos")),
    )
    is_past = pl.col("inflection").str.contains("Past", literal=True)
    return _with_tense(words).with_columns(
        dated=pl.col("time").is_not_null().any().over("sentence"),
        asked=(word == "?").any().over("sentence"),
        other_pasts=(is_past.sum().over("sentence") - is_past).clip(0, 2),
    )


def dependants(words: pl.DataFrame, which: pl.Expr, value: pl.Expr) -> pl.Series:
    """Join a value of each word's chosen dependants, in the order of the text."""
    chosen = words.lazy().filter(which, pl.col("head").is_not_null()).select("head", value=value)
    joined = chosen.group_by("head").agg("value").with_columns(pl.col("value").list.join(" "))
    heads, values = joined.collect()
    return pl.repeat("", len(words), eager=True).scatter(heads, values)


def of_head(name: str) -> pl.Expr:
    return pl.col(name).gather(pl.col("head"))


def of_clause(name: str) -> pl.Expr:
    return pl.col(name).gather(pl.col("clause"))


def nearby(name: str, offset: int) -> pl.Expr:
    """Read a column of the word at that distance, if it is in the same sentence."""
    same_sentence = pl.col("sentence").shift(-offset) == pl.col("sentence")
    return pl.when(same_sentence).then(pl.col(name).shift(-offset))


def joint_feature(*parts: str | pl.Expr) -> pl.Expr:
    """Make one feature of several, so that a linear classifier can weigh them together."""
    return pl.concat_str(parts, separator="|")


def _head_of_compound(words: pl.DataFrame, listed: Iterable[str]) -> pl.Expr:
    """Replace a compound noun by its last part, if that is listed: Sondergipfel is a Gipfel."""
    parts = "|".join(re.escape(word) for word in listed if len(word) >= _SHORTEST_PART)
    last = per_value(words["lemma"], last=pl.col("value").str.extract(f"({parts})$"))
    return pl.coalesce(pl.when(pl.col("pos") == "noun").then(last.to_series()), "lemma")


def _with_tense(words: pl.DataFrame) -> pl.DataFrame:
    """`tense` is a word's inflection with its auxiliaries, and `clause` its finite verb's row."""
    is_finite = (pl.col("auxiliaries") != "") | pl.col("inflection").str.starts_with("Fin")
    words = words.with_columns(
        tense=joint_feature("inflection", "auxiliaries"), clause=pl.when(is_finite).then("row")
    )
    for _ in range(_STEPS_TO_A_FINITE_VERB):
        words = words.with_columns(pl.col("clause").fill_null(of_head("clause")))
    return words.with_columns(clause_tense=of_clause("tense").fill_null(""))


def _morphology(*names: str) -> pl.Expr:
    found = (pl.col("value").str.extract(rf"\b{name}=([^|]+)") for name in names)
    return pl.concat_str(found, ignore_nulls=True)
