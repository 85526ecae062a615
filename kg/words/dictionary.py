"""Looking verbs up in simplemma's dictionaries, which give each form one lemma."""

import polars as pl
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from verbgraph.kg.lang import LanguagePack

_DICTIONARIES = DefaultDictionaryFactory(cache_max_size=3)


def dictionary_entries(forms: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    """Look up the forms and lemmas in rows of `lemma, form, count`, and return `word, entry`.

    A word that the dictionary lacks is left out, and so are all where simplemma lacks the language.
    """
    words = pl.concat([forms["form"], forms["lemma"]]).unique()
    code = pack.dictionary or pack.code
    lemma_of = (_DICTIONARIES.get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}).get
    entries = pl.Series(map(lemma_of, words), dtype=pl.String).str.to_lowercase()
    respelled = _respellings(forms, pack)
    entries = entries.replace(respelled["theirs"], respelled["lemma"])
    return pl.DataFrame({"word": words, "entry": entries}).drop_nulls()


def _respellings(forms: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    """Map another dialect's lemma to the corpus's commonest spelling of it: videti to vidjeti."""
    lemma, totals = pl.col("lemma"), forms.group_by("lemma").agg(pl.sum("count"))
    variants = [
        totals.filter(lemma.str.ends_with(ours)).with_columns(
            theirs=lemma.str.strip_suffix(ours) + theirs
        )
        for ours, theirs in pack.dictionary_endings.items()
    ]
    spellings = pl.concat([totals.with_columns(theirs=lemma), *variants])
    return spellings.sort("count", "lemma").unique("theirs", keep="last")
