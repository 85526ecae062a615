"""What stands in for a pack's model and vectors, in a language that has neither."""

from dataclasses import replace

import polars as pl

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.encoder import encoded_verbs
from verbgraph.kg.lang.encoder_files import encoder_knows
from verbgraph.kg.lang.files import MULTILINGUAL
from verbgraph.kg.relations.learned import MODEL_FILE
from verbgraph.kg.relations.learned.model import ANY_LANGUAGE, Model, read_model
from verbgraph.kg.relations.learned.vectors import Vectors

MULTILINGUAL_MODEL = MULTILINGUAL / MODEL_FILE


def multilingual_model(pack: LanguagePack) -> Model:
    return replace(read_model(MULTILINGUAL_MODEL, ANY_LANGUAGE), lang=pack.code)


def encoded_vectors(pack: LanguagePack, lemmas: pl.Series, reporter: Reporter) -> Vectors:
    found = encoded_verbs(pack.code, lemmas, reporter)
    return Vectors.of(found.lemmas, found.rows)


def vectors_if_available(
    pack: LanguagePack, lemmas: pl.Series, reporter: Reporter
) -> Vectors | None:
    """Return None if the encoder does not know the language, or cannot be had."""
    if not encoder_knows(pack.code):
        return None
    try:
        return encoded_vectors(pack, lemmas, reporter)
    except ServerError as error:
        reporter.note(f"Going by the corpus alone, without the multilingual encoder. {error}")
        return None
