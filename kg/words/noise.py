"""Verbs that a lemmatiser invented."""

import polars as pl

from kg.lang import LanguagePack


def corrections(forms: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    return pl.DataFrame(schema={"lemma": pl.String, "real": pl.String})
