"""Learning tree patterns from labelled pairs: the first item of the paper's future work."""

from collections.abc import Collection, Sequence
from itertools import product

import polars as pl

from verbgraph.kg.lang.patterns import FIRST, SECOND
from verbgraph.kg.lang.tree_patterns import COORDINATED, NEGATED, SHARED_OBJECT, SUBORDINATED
from verbgraph.kg.relations.settings import UNRELATED
from verbgraph.kg.relations.splits import checksum_byte, unordered
from verbgraph.kg.release.tables import in_stored_order
from verbgraph.kg.schema.verbs import RELATIONS

FEWEST_PAIRS = 3
_LOWEST_LIFT = 1.5
_Z = 1.96
_TRIPLE = ("verb1", "relation", "verb2")
_WORDS = ("connective", "adverb")
_PLAIN_WORD = r"^\p{Ll}[\p{Ll}.'\x{2019}]*$"


def unseen() -> pl.Expr:
    """Flag the third of the seed pairs that is held out to score the patterns."""
    return checksum_byte(1) % 3 == 0


def wilson_low(right: pl.Expr, total: pl.Expr) -> pl.Expr:
    """(k + z²/2 - z √(k(n - k)/n + z²/4)) / (n + z²): the low end of k/n's 95% interval."""
    spread = _Z * (right * (total - right) / total + _Z**2 / 4).sqrt()
    return (right + _Z**2 / 2 - spread) / (total + _Z**2)


def proposals(links: pl.DataFrame, seeds: pl.DataFrame) -> pl.DataFrame:
    """Return `relation, pattern`, best first, for the links that are typical of the seeds."""
    matches = _as_matches(links, set(seeds["relation"]) - {UNRELATED})
    counts = tallied(matches, seeds).join(base_rates(links, seeds), "relation")
    low = wilson_low(pl.col("right"), pl.col("pairs")) / pl.col("base_rate")
    return (
        counts.filter(pl.col("right") >= FEWEST_PAIRS, low >= _LOWEST_LIFT)
        .sort(-low, "relation", "pattern")
        .select("relation", "pattern")
    )


def tallied(matches: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """Count each pattern's `pairs`: all of them, the `judged` ones, and the `right` ones."""
    right = pl.struct(_TRIPLE).is_in(labels.select(pl.struct(_TRIPLE)).to_series().implode())
    judged = unordered().is_in(labels.select(unordered())["pair"].implode())
    return (
        in_stored_order(matches.select(*_TRIPLE, "pattern"), "verb1", "verb2")
        .unique()
        .with_columns(judged=judged, right=right)
        .group_by("relation", "pattern")
        .agg(pl.sum("judged", "right"), pairs=pl.len())
    )


def base_rates(links: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """Give each relation's share of labels among all the pairs that a tree links."""
    linked = _direct(links).select(unordered()).unique()
    found = labels.select("relation", unordered()).join(linked, "pair")
    # A pattern of a directed relation claims one of a pair's two directions.
    directions = {name: 1 if kind.symmetric else 2 for name, kind in RELATIONS.items()}
    chances = len(linked) * pl.col("relation").replace_strict(directions, default=None)
    return found.group_by("relation").len().select("relation", base_rate=pl.col("len") / chances)


def _direct(links: pl.DataFrame) -> pl.DataFrame:
    return links.filter(pl.col("link").is_in(("coordinated", "governs", "depends")))


def _as_matches(links: pl.DataFrame, relations: Collection[str]) -> pl.DataFrame:
    """Write each link as every pattern that describes it, for each relation."""
    turned = pl.col("link") == "depends"

    def side(earlier: str, later: str) -> pl.Expr:
        return pl.when(turned).then(later).otherwise(earlier)

    sides = _direct(links).select(
        "same_object",
        *(pl.when(pl.col(word).str.contains(_PLAIN_WORD)).then(word) for word in _WORDS),
        left=side("verb1", "verb2"),
        right=side("verb2", "verb1"),
        not_left=pl.when(side("negated1", "negated2")).then(pl.lit(NEGATED)),
        not_right=pl.when(side("negated2", "negated1")).then(pl.lit(NEGATED)),
        joint=pl.when(pl.col("link") == "coordinated")
        .then(pl.lit(COORDINATED))
        .otherwise(pl.lit(SUBORDINATED)),
    )
    found = [pl.DataFrame(schema=dict.fromkeys(("verb1", "verb2", "pattern", "relation"), str))]
    for words, shared in product((_WORDS[:1], _WORDS[1:], _WORDS), (False, True)):
        fitting = sides.drop_nulls(words).filter(pl.col("same_object") | (not shared))
        for name, x_is_left in product(relations, (True, False)):
            if x_is_left or not RELATIONS[name].symmetric:
                x, y = ("left", "right") if x_is_left else ("right", "left")
                text = _text(words, shared, x_is_left)
                found.append(fitting.select(verb1=x, verb2=y, pattern=text, relation=pl.lit(name)))
    return pl.concat(found)


def _text(words: Sequence[str], shared: bool, x_is_left: bool) -> pl.Expr:
    verbs = (FIRST, SECOND) if x_is_left else (SECOND, FIRST)
    left, right = (pl.lit(f"{verb} {SHARED_OBJECT}" if shared else verb) for verb in verbs)
    parts: list[str | pl.Expr] = ["not_left", left, "joint", *words, "not_right", right]
    return pl.concat_str(parts, separator=" ", ignore_nulls=True)
