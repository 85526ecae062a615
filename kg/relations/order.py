"""The order in which a corpus tells two actions, tested over its documents.

A step is two verbs of one coordination, or the main verbs of two neighbouring
sentences. Each document votes for the order that most of its steps of a pair have.
"""

from collections.abc import Collection

import numpy as np
import polars as pl
from scipy import special

from verbgraph.kg.relations.clauses import NONE, Clauses, Flags
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon

# The pattern that the sentences of an order are filed under.
ORDER_PATTERN = "X … Y"
# A longer document, or a file that marks none, votes once for each run of so many sentences.
STRETCH_SENTENCES = 500
HIGHEST_P_VALUE = 0.04  # of so uneven a vote
HIGHEST_CHANCE = 0.05  # of the two verbs meeting so often, if they met at random
FALSE_DISCOVERIES = 0.1  # the rate that Benjamini and Hochberg's correction allows
_FEWEST_VOTES = 5  # with fewer, not even a unanimous vote passes
LOWEST_SHARE = 0.7  # of the votes
_PHRASE_TOKENS = 2  # "eat and drink" is a fixed phrase, whose order is not one of time
_REACH = 2  # how many verbs ahead a verb is paired in a coordination
_EXAMPLES = 12
_ROWS_AT_ONCE = 4_000_000
_PAIR = ("verb1", "verb2")


def count_steps(clauses: Clauses, continues: Flags, sentences: pl.DataFrame) -> pl.DataFrame:
    """Return `verb1, verb2, sentence, document, passage, start, end`, a row for each step.

    `sentences` is what `describe_sentences` gives, and `start` and `end` are keys of sentences.
    """
    members = np.lexsort((clauses.rows, clauses.coordination))
    near = np.hstack([[members[:-step], members[step:]] for step in range(1, _REACH + 1)])
    joined = clauses.coordination[near[0]] == clauses.coordination[near[1]]
    joined &= clauses.rows[near[1]] - clauses.rows[near[0]] > _PHRASE_TOKENS
    main = np.flatnonzero(clauses.is_root[clauses.coordination])
    opens = np.diff(clauses.sentence, prepend=NONE) != 0
    # A break in the text counts as two sentences, which puts it out of reach.
    following = np.diff(np.cumsum(opens * np.where(continues, 1, 2))[main]) == 1
    first = np.concatenate([near[0][joined], main[:-1][following]])
    second = np.concatenate([near[1][joined], main[1:][following]])
    happened = ~(clauses.negated[first] | clauses.negated[second])
    first, second = first[happened], second[happened]

    document = pl.col("document")
    stretch = (document.rank("ordinal") - document.rank("min")) // STRETCH_SENTENCES
    sentences = sentences.with_columns(document=pl.first("key").over(document + stretch))
    one, other = (
        sentences[sentences["sentence"].search_sorted(clauses.sentence[end])]
        for end in (first, second)
    )
    return pl.DataFrame(
        {
            "verb1": clauses.lemma.gather(first),
            "verb2": clauses.lemma.gather(second),
            "sentence": pl.Series(clauses.sentence[first]),
            "document": one["document"],
            "passage": one["passage"].to_numpy() * np.uint64(3) + other["passage"].to_numpy(),
            "start": one["key"],
            "end": other["key"],
        }
    )


def attested_orders(counts: Counts, lexicon: Lexicon, states: Collection[str]) -> pl.DataFrame:
    """Return `verb1, verb2, in_order, in_reverse, p_value, coordinated` for the orders that pass.

    A procedure goes round in circles from sentence to sentence. So where the vote on all steps
    fails, that on coordinations alone is tried. `coordinated` tells whether that one passes.
    """
    steps = _listed_steps(counts, lexicon).filter(~pl.col(end).is_in(states) for end in _PAIR)
    rounds = counts.scan("steps").select(pl.len()).collect().item() // _ROWS_AT_ONCE + 1
    votes = _vote(steps, rounds)
    within = _passing(_vote(steps.filter(pl.col("start") == pl.col("end")), rounds))
    within = within.join(votes.filter(pl.col("in_order") > pl.col("in_reverse")), _PAIR, "semi")
    found = pl.concat([_passing(votes), within]).unique(_PAIR, keep="first")
    coordinated = pl.struct(_PAIR).is_in(within.select(pl.struct(_PAIR)).to_series().implode())
    return found.with_columns(coordinated=coordinated).sort(_PAIR)


def _vote(steps: pl.LazyFrame, rounds: int) -> pl.DataFrame:
    """Return `verb1, verb2, in_order, in_reverse, met` for both orders of each pair.

    The first two count documents by their vote, and `met` those that have the order at all. A
    repeated passage counts once, in one document.
    """
    low, high = pl.min_horizontal(_PAIR), pl.max_horizontal(_PAIR)
    lead = pl.when(pl.col("verb1") == low).then(1).otherwise(-1)
    documents = (
        steps.filter(low.hash() % rounds == share)
        .group_by(*_PAIR, "passage")
        .agg(pl.min("document"))
        .group_by(*_PAIR, "document")
        .len("steps")
        .with_columns(wins=(lead * pl.col("steps")).sum().over(low, high, "document") * lead > 0)
        .group_by(_PAIR)
        .agg(in_order=pl.sum("wins").cast(pl.Int64), met=pl.len().cast(pl.Int64))
        .collect()
        for share in range(rounds)
    )
    votes = pl.concat(documents)
    turned = votes.select(verb1="verb2", verb2="verb1", in_reverse="in_order")
    return votes.join(turned, _PAIR, "left").fill_null(0)


def _passing(votes: pl.DataFrame) -> pl.DataFrame:
    """Put the leading order to a one-sided sign test, for verbs that meet more than by chance."""
    met, ahead, behind, p_value = map(pl.col, ("met", "in_order", "in_reverse", "p_value"))
    # What chance gives is judged from the other pairs, as this one may be most of a small corpus.
    first, second = (met.sum().over(end) - met for end in _PAIR)
    expected = (first + 0.5) * (second + 0.5) / (met.sum() - met - first - second + 0.5)
    votes = votes.with_columns(expected=expected)
    votes = votes.filter(ahead > behind, ahead + behind >= _FEWEST_VOTES)
    won, lost, seen, usual = votes["in_order", "in_reverse", "met", "expected"].to_numpy().T
    # These are the upper tails of the binomial and the Poisson distribution.
    tested = votes.with_columns(p_value=special.betainc(won, lost + 1, 0.5)).filter(
        np.asarray(special.gammainc(seen, usual), float) < HIGHEST_CHANCE
    )
    tested = tested.with_columns(p_value.round_sig_figs(3))
    allowed = p_value <= FALSE_DISCOVERIES * p_value.rank("max") / pl.len()
    return tested.filter(
        p_value <= p_value.filter(allowed).max(),
        p_value < HIGHEST_P_VALUE,
        ahead >= LOWEST_SHARE * (ahead + behind),
    ).select(*_PAIR, ahead, behind, p_value)


def example_steps(pairs: pl.DataFrame, counts: Counts, lexicon: Lexicon) -> pl.DataFrame:
    """Return `verb1, verb2, start, end` for a few steps of each pair, in one sentence if it can."""
    steps = _listed_steps(counts, lexicon).join(pairs.lazy(), _PAIR, "semi")
    ranking = [pl.col("start") != pl.col("end"), pl.col("passage"), pl.col("start")]
    chosen = pl.col("start", "end").bottom_k_by(ranking, _EXAMPLES)
    return steps.group_by(_PAIR).agg(chosen).explode("start", "end").collect()


def _listed_steps(counts: Counts, lexicon: Lexicon) -> pl.LazyFrame:
    steps = lexicon.verbs.listed(counts.scan("steps"), *_PAIR)
    return steps.filter(pl.col("verb1") != pl.col("verb2"))
