"""A verb's tense, from its auxiliaries and its features, by the rules in a pack's times.toml."""

from collections.abc import Sequence
from typing import Literal

import msgspec
import polars as pl

# A prospective event lies after the moment that the text speaks of, which may itself be past.
Tense = Literal["pluperfect", "past", "present", "prospective", "future"]


class TenseRule(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """It fits a word that has any of the `auxiliaries`, if some are listed, and all `features`."""

    tense: Tense
    auxiliaries: str = ""  # with commas between; one may be several words, such as "would have"
    features: str = ""


def tenses(auxiliaries: pl.Series, features: pl.Series, rules: Sequence[TenseRule]) -> pl.Series:
    """Give each word the tense of the first rule that fits. Spaces part its `auxiliaries`."""
    grammar = (" " + auxiliaries + " |" + features).to_frame("grammar")
    tense = pl.coalesce(pl.lit(None, pl.String), *map(_tense_by, rules))
    distinct = grammar.unique().with_columns(tense=tense)
    return grammar.join(distinct, on="grammar", how="left", maintain_order="left")["tense"]


def _tense_by(rule: TenseRule) -> pl.Expr:
    grammar = pl.col("grammar")
    fits = [grammar.str.contains(feature, literal=True) for feature in rule.features.split()]
    if rule.auxiliaries:
        listed = [f" {words.strip()} " for words in rule.auxiliaries.split(",")]
        fits.append(grammar.str.contains_any(listed))
    return pl.when(True, *fits).then(pl.lit(rule.tense))
