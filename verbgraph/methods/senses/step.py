"""The senses of the frequent verbs, for the graph and for the concordance."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.relations.learned import SOURCES
from verbgraph.kg.relations.learned.labels import NO_LABELS
from verbgraph.kg.relations.learned.model import pack_model, pack_vectors
from verbgraph.kg.schema.senses import SENSE
from verbgraph.kg.senses.entries import describe, sense_tables
from verbgraph.kg.senses.headwords import Spelling
from verbgraph.kg.senses.induction import SensedUses, induce
from verbgraph.kg.usage.concordance import write_table
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.usage.vectors import UsageVectors, verb_profiles
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.methods.steps import StepResult, UsesStep
from verbgraph.settings import Settings


def supports(pack: LanguagePack, settings: Settings) -> bool:
    """The papers have no senses, so their method finds them only when it is asked to."""
    return settings.method != "paper" or "senses" in (settings.steps or ())


def prepare(pack: LanguagePack, settings: Settings, reporter: Reporter) -> UsesStep:
    model = pack_model(pack)
    return UsesStep(None, partial(_senses, pack, model.labels if model else NO_LABELS, reporter))


def for_release(pack: LanguagePack, settings: Settings) -> Settings:
    return settings


def find_senses(
    pack: LanguagePack, lexicon: Lexicon, uses: Uses
) -> tuple[UsageVectors, Iterator[SensedUses]]:
    known = pack_vectors(pack)
    space = verb_profiles(uses).among(known.lemmas, known.joined(SOURCES))
    return space, induce(uses, lexicon.verbs.words["lemma"], space, Spelling.of(pack))


def _senses(
    pack: LanguagePack,
    pairs: pl.DataFrame,
    reporter: Reporter,
    counts: Counts,
    lexicon: Lexicon,
    uses: Uses,
) -> StepResult:
    described, vectors, lines = [], [], []
    with reporter.step("Finding senses"):
        space, batches = find_senses(pack, lexicon, uses)
        for batch in batches:
            described.append(describe(batch, uses))
            vectors.append(batch.vectors.astype(np.float32))
            lines.append(batch.uses.select("verb", "id", sense="number"))
        if not described:
            return StepResult({}, {})
        verbs = lexicon.verbs.words["lemma"]
        tables = sense_tables(pl.concat(described), np.vstack(vectors), space, pairs, verbs)
        write_table(uses.folder, "senses", pl.concat(lines))
    senses = tables[SENSE.name]
    headwords = senses.filter(pl.col("headword") != pl.col("verb"))["headword"].n_unique()
    line = (
        f"{len(senses):,} senses of {senses['verb'].n_unique():,} verbs, with {headwords:,} "
        "reflexive or prepositional headwords"
    )
    return StepResult(tables, {"senses": line})
