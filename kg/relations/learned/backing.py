"""What the corpus has for each edge: a pattern's hits, an order of the verbs, or like uses."""

import numpy as np
import polars as pl

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.patterns import FIRST, SECOND, Pattern
from verbgraph.kg.lang.tree_patterns import TreePattern
from verbgraph.kg.relations import order, scores
from verbgraph.kg.relations.counts import EVIDENCE_CHARACTERS, EVIDENCE_SENTENCES
from verbgraph.kg.relations.evidence import EXAMPLE_COST, all_patterns
from verbgraph.kg.relations.learned.features import PairFeatures
from verbgraph.kg.relations.learned.labels import PAIR
from verbgraph.kg.relations.parallels import parallel_uses
from verbgraph.kg.relations.splits import unordered
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.kg.usage.examples import goodness
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.words.counters import Counts, Tables
from verbgraph.kg.words.lexicon import Lexicon

# For support, one verb must be among this share of all verbs that the other is used most like.
NEAREST_SHARE = 0.025
# The other way round it must be among this share, so that one verb's vector does not decide alone.
NEAR_SHARE = 0.09
# Like use says that two verbs are related, but not how. The model must be so sure of that.
SUPPORTED_CONFIDENCE = 0.7
# Less will do for a verb that the pack lacks, since all that the model knows of it is its use here.
_UNKNOWN_CONFIDENCE = 0.5
# An order's confidence is its share of the documents times one of these. The lower is for two verbs
# that the pack knows and the model does not order: stories may just tend to go that way.
_ORDER_CONFIDENCE, _UNEXPECTED_CONFIDENCE = 0.85, 0.65
_BEFORE = "happens-before"
_EVIDENCE = ("evidence", "evidence_sources", "evidence_patterns")
_RELATION = pl.col("relation")


def with_orders(edges: pl.DataFrame, orders: pl.DataFrame, unknown: pl.Series) -> pl.DataFrame:
    """Add the orders that the corpus attests, in the place of any edge that has them in reverse.

    A text also restates a verb by a similar one, and names opposites in a habitual order. So an
    order of similar verbs must hold in coordinations, and one of opposites needs the model too.
    """

    def related(name: str) -> pl.Expr:
        pairs = edges.filter(relation=name).select(unordered()).to_series()
        return unordered().is_in(pairs.implode())

    earlier = edges.filter(relation=_BEFORE).select(*PAIR, expected=True)
    plausible = ~related("antonymy") & (pl.col("coordinated") | ~related("similarity"))
    share = (pl.col("in_order") + 1) / (pl.col("in_order") + pl.col("in_reverse") + 2)
    believed = pl.col("expected") | pl.any_horizontal(pl.col(PAIR).is_in(unknown.implode()))
    scale = pl.when(believed).then(_ORDER_CONFIDENCE).otherwise(_UNEXPECTED_CONFIDENCE)
    orders = (
        orders.join(earlier, PAIR, "left")
        .filter(pl.col("expected") | plausible)
        .with_columns(relation=pl.lit(_BEFORE), by_order=(scale * share).round(4))
        .drop("coordinated", "expected")
    )
    reverse = orders.select("relation", verb1="verb2", verb2="verb1")
    return (
        edges.join(reverse, scores.KEY, "anti")
        .join(orders, scores.KEY, "full", coalesce=True)
        .with_columns(confidence=pl.max_horizontal("confidence", "by_order"))
        .drop("by_order")
    )


def with_hits(
    edges: pl.DataFrame, found: Tables, lexicon: Lexicon, pack: LanguagePack
) -> pl.DataFrame:
    """Add the patterns, sentences and paper's scores of each edge's own relation and direction."""
    patterns = all_patterns(pack)
    stating = pl.col("pattern").is_in([n for n, own in enumerate(patterns) if _states_it(own)])
    hits, sentences = (
        scores.by_relation(found[name].filter(stating), patterns) for name in ("hits", "evidence")
    )
    own = scores.support(hits, sentences, scores.KEY, EXAMPLE_COST)
    own = scores.with_scores(own.join(edges, scores.KEY, "semi"), lexicon.of_sample())
    return edges.join(own, scores.KEY, "left")


def with_likeness(edges: pl.DataFrame, known: PairFeatures) -> pl.DataFrame:
    """Add the `likeness` of the pairs that the corpus uses alike, well beyond chance."""
    likeness = known.likeness
    first, second = (known.verbs.places(edges[end]) for end in PAIR)
    shares = np.stack([likeness.shares(first, second), likeness.shares(second, first)])
    near = (shares.min(axis=0) <= NEAREST_SHARE) & (shares.max(axis=0) <= NEAR_SHARE)
    unknown = likeness.is_unknown[first] | likeness.is_unknown[second]
    lowest = np.where(unknown, _UNKNOWN_CONFIDENCE, SUPPORTED_CONFIDENCE)
    supported = (
        pl.Series(near)
        & _RELATION.is_in([name for name, kind in RELATIONS.items() if kind.used_alike])
        & (pl.col("confidence") >= pl.Series(lowest))
    )
    values = np.zeros(len(edges))
    values[near] = likeness.alike(first[near], second[near]).round(3)
    return edges.with_columns(likeness=pl.when(supported).then(pl.Series(values)))


def with_examples(
    edges: pl.DataFrame, uses: Uses, counts: Counts, lexicon: Lexicon
) -> pl.DataFrame:
    """Quote the sentences of each order, and parallel uses where likeness is all that an edge has.

    Two verbs that share no argument are not used alike, so they lose their likeness.
    """
    steps = order.example_steps(edges.drop_nulls("in_order"), counts, lexicon)
    parallels = parallel_uses(edges.drop_nulls("likeness"), uses)
    wanted = [steps["start"], steps["end"], parallels["sentence1"], parallels["sentence2"]]
    quotes = uses.quote(pl.concat(wanted)).with_columns(
        pl.col("text").str.head(EVIDENCE_CHARACTERS)
    )
    of_pairs = _parallel_evidence(parallels, quotes)
    edges = edges.join(of_pairs.select(*PAIR, parallel=True), PAIR, "left")
    edges = edges.with_columns(pl.when("parallel").then("likeness")).drop("parallel")
    bare = edges.filter(pl.col("evidence").is_null(), pl.col("likeness").is_not_null())
    ordered = _order_evidence(steps, quotes).with_columns(relation=pl.lit(_BEFORE))
    added = pl.concat([bare.select(scores.KEY).join(of_pairs, PAIR), ordered], how="diagonal")
    # An explicit hit such as "X and then Y" comes before a step, which has no word of time.
    merged = (
        pl.coalesce(pl.concat_list(name, f"{name}_right"), name, f"{name}_right")
        .list.head(EVIDENCE_SENTENCES)
        .alias(name)
        for name in _EVIDENCE
    )
    return edges.join(added, scores.KEY, "left").with_columns(merged).select(edges.columns)


def _parallel_evidence(parallels: pl.DataFrame, quotes: pl.DataFrame) -> pl.DataFrame:
    both = _with_quotes(parallels, quotes, "sentence1", "sentence2")
    return both.filter(pl.col("text1") != pl.col("text2")).select(
        *PAIR,
        evidence=pl.concat_list("text1", "text2"),
        evidence_sources=pl.concat_list("source1", "source2"),
        evidence_patterns=pl.concat_list(
            f"{verb} " + pl.col("argument") for verb in (FIRST, SECOND)
        ),
    )


def _order_evidence(steps: pl.DataFrame, quotes: pl.DataFrame) -> pl.DataFrame:
    apart = pl.col("start") != pl.col("end")
    text = pl.when(apart).then(pl.format("{} {}", "text1", "text2")).otherwise("text1")
    return (
        _with_quotes(steps, quotes, "start", "end")
        .with_columns(text=text)
        .sort(apart, -goodness(pl.col("text")), "text", "source1")
        .unique([*PAIR, "text"], keep="first", maintain_order=True)
        .with_columns(pattern=pl.lit(order.ORDER_PATTERN))
        .group_by(PAIR)
        .agg(evidence="text", evidence_sources="source1", evidence_patterns="pattern")
    )


def _with_quotes(rows: pl.DataFrame, quotes: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """Add `text1, source1` for the first column of sentences, and so on."""
    for n, column in enumerate(columns, 1):
        rows = rows.join(
            quotes.rename({"sentence": column, "text": f"text{n}", "source": f"source{n}"}), column
        )
    return rows


def _states_it(pattern: Pattern | TreePattern) -> bool:
    """A pattern such as "X but not Y" hints at an order, but shows none, as Y did not happen."""
    negated = isinstance(pattern, TreePattern) and (pattern.left.negated or pattern.right.negated)
    return RELATIONS[pattern.relation].used_alike or not negated
