"""A verb's tense, from its auxiliaries and its features, by the rules in a pack's times.toml."""

from collections.abc import Sequence
from typing import Literal

import msgspec
import polars as pl

from verbgraph.kg.base.distinct import per_value

# A prospective event lies after the moment that the text speaks of, which may itself be past.
Tense = Literal["pluperfect", "past", "present", "prospective", "future"]


class TenseRule(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """It fits a word that has any of the `auxiliaries`, if some are listed, and all `features`."""

    tense: Tense
    auxiliaries: str = ""  # with commas between; one may be several words, such as "would have"
    features: str = ""


def tenses(auxiliaries: pl.Series, features: pl.Series, rules: Sequence[TenseRule]) -> pl.Series:
    """Give each word the tense of the first rule that fits. Spaces separate `auxiliaries`."""
    tense = pl.coalesce(pl.lit(None, pl.String), *map(_tense_by, rules))
    return per_value(" " + auxiliaries + " |" + features, tense=tense)["tense"]


def _tense_by(rule: TenseRule) -> pl.Expr:
    grammar = pl.col("value")
    fits = [grammar.str.contains(feature, literal=True) for feature in rule.features.split()]
    if rule.auxiliaries:
        listed = [f" {words.strip()} " for words in rule.auxiliaries.split(",")]
        fits.append(grammar.str.contains_any(listed))
    return pl.when(True, *fits).then(pl.lit(rule.tense))
