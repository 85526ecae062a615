"""What the method counts in a corpus: the nouns that verbs take, and the patterns' hits."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from scipy import sparse

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.relations.patterns import match_patterns
from verbgraph.kg.words.counters import Counts, Tables, add_up, merged, tally
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.kg.words.tokens import NOUNS, TokenTable

SLOTS = ("subject", "object")
EVIDENCE_SENTENCES = 3
EVIDENCE_CHARACTERS = 5_000
_FILLERS_AT_ONCE = 4_000_000
DISTANCE = pl.col("distance")  # of a hit's two verbs, in tokens
_HIT = ("verb1", "pattern", "verb2")
_PAIR = ("verb1", "verb2")


@dataclass(frozen=True)
class RelationCounter:
    pack: LanguagePack
    detailed = sampled = False

    def count(self, table: TokenTable) -> Tables:
        hits = match_patterns(table.tokens, self.pack)
        return {
            "fillers": count_fillers(table.tokens),  # verb, slot, noun, count
            # verb1, pattern, verb2, distance, text, source: a row for each sentence
            "hits": quoted(hits, table).drop("sentence"),
        }


def quoted(hits: pl.DataFrame, table: TokenTable) -> pl.DataFrame:
    """Add the `text` and `source` of each hit's sentence."""
    quotes = table.quote(hits["sentence"])
    return hits.join(quotes.with_columns(pl.col("text").str.head(EVIDENCE_CHARACTERS)), "sentence")


def listed_fillers(counts: Counts, lexicon: Lexicon) -> pl.DataFrame:
    """Return `verb, slot, noun, count` where both words are on a whitelist. All three are enums."""
    kinds = {
        "verb": pl.Enum(lexicon.verbs.words["lemma"]),
        "slot": pl.Enum(SLOTS),
        "noun": pl.Enum(lexicon.nouns.words["lemma"]),
    }
    fillers = lexicon.nouns.listed(lexicon.verbs.listed(counts.scan("fillers"), "verb"), "noun")
    codes = (pl.col(name).cast(kind).to_physical().cast(pl.Int32) for name, kind in kinds.items())
    # This is the largest table of a build. As a sparse matrix it takes a fraction of the memory.
    shape = len(lexicon.verbs.words) * len(SLOTS), len(lexicon.nouns.words)
    total = sparse.csr_array(shape, dtype=np.int64)
    for batch in fillers.select(*codes, "count").collect_batches(chunk_size=_FILLERS_AT_ONCE):
        verb, slot, noun, count = (column.to_numpy() for column in batch)
        total = total + sparse.csr_array((count, (verb * len(SLOTS) + slot, noun)), shape=shape)
    cells = total.tocoo(copy=False)
    found = zip(kinds.items(), (*np.divmod(cells.row, len(SLOTS)), cells.col), strict=True)
    words = {name: pl.Series(own).cat.to(kind) for (name, kind), own in found}
    return pl.DataFrame({**words, "count": cells.data})


def hits_of(
    pairs: pl.DataFrame, counts: Counts, lexicon: Lexicon, cost: pl.Expr = DISTANCE
) -> Tables:
    """Return the pairs' `hits` with their count, and the best `evidence` for each."""
    hits = lexicon.verbs.listed(counts.scan("hits"), *_PAIR).join(pairs.lazy(), _PAIR, "semi")
    batches = itertools.chain([hits.clear().collect()], hits.collect_batches())
    return merged(
        ({"hits": tally(rows.select(_HIT)), "evidence": rows} for rows in batches),
        partial(_merge, cost),
    )


def best_evidence(
    evidence: pl.DataFrame, key: Sequence[str], cost: pl.Expr = DISTANCE
) -> pl.DataFrame:
    """Keep a few different sentences for each key: those of least cost, then the shortest."""
    length = pl.col("text").str.len_chars()
    return (
        evidence.sort(cost, length, "text", "source", "pattern")
        .unique([*key, "text"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over(key) < EVIDENCE_SENTENCES)
    )


def _merge(cost: pl.Expr, parts: Sequence[Tables]) -> Tables:
    return {
        "hits": add_up(pl.concat(part["hits"].lazy() for part in parts)),
        "evidence": best_evidence(pl.concat(part["evidence"] for part in parts), _HIT, cost),
    }


def count_fillers(tokens: pl.DataFrame) -> pl.DataFrame:
    nouns = tokens.select("lemma", "word_class", "role", "head").filter(
        pl.col("role").is_in(SLOTS), pl.col("word_class").is_in(NOUNS), pl.col("head").is_not_null()
    )
    heads = tokens.select(verb="lemma", head_class="word_class")[nouns["head"]]
    # Some schemes tag a passive participle as an adjective, and give it the verb's lemma.
    participle = (pl.col("head_class") == "adjective") & (pl.col("role") == "object")
    triples = nouns.hstack(heads).filter((pl.col("head_class") == "verb") | participle)
    return tally(triples.select("verb", slot="role", noun="lemma").drop_nulls())
