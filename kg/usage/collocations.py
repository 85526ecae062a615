"""Scoring and ranking collocations, for a whole batch of verbs or for one."""

import polars as pl

from verbgraph.kg.schema.usage import SLOTS

COLLOCATION = ("verb", "slot", "marker", "case", "word")

_TYPICAL = 3  # the highest tier; below it come the doubtful, those seen once, and names
# "Man", "in the year" and "then" go with every verb. Chance alone gives a lift of up to 10.
_LEAST_LIFT = {"subject": 40, "prepositional": 20, "adverb": 60}
_COUNT = pl.col("count")


def log_dice(count: pl.Expr = _COUNT) -> pl.Expr:
    """14 + log2(2 f(verb, slot, word) / (f(verb, slot) + f(word))), after Rychlý (2008)."""
    # A word's count leaves out the times that it was tagged as a function word.
    word_count = pl.max_horizontal("word_count", _COUNT)
    return 14 + (2 * count / (pl.col("slot_count") + word_count)).log(2)


def added_up(tallies: pl.LazyFrame, *by: str) -> pl.DataFrame:
    """Return each collocation's `count`, and the `slot_count` of its verb's slot.

    Pronouns and other function words fill a slot, but are no collocates.
    """
    keys = [COLLOCATION[0], *by, *COLLOCATION[1:]]
    totals = tallies.group_by(keys).agg(_COUNT.sum(), content=(_COUNT * pl.col("content")).sum())
    return (
        totals.collect(engine="streaming")
        .with_columns(slot_count=_COUNT.sum().over("verb", "slot", *by))
        .filter(pl.col("content") * 2 > _COUNT, pl.col("slot").is_in(SLOTS))
        .drop("content")
        .drop_nulls("word")
    )


def ranked(counts: pl.DataFrame, lines: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    """Return the collocations that have a line, each verb's slot with its best first.

    `counts` is from `added_up`, with `word_count` and `verb_share`, the verb's share of all tokens.
    `lines` are sampled uses, and `slots` their dependents.
    This adds `logdice`, `lines`, `typical`, `example` and `example_source`.

    A collocation that owes most of its count to a repeated sentence or one document is ranked by
    the rest.
    """
    sentences, n = pl.col("sentences"), pl.col("lines")
    largest = lines.group_by("verb", "document").len().group_by("verb")
    spread = largest.agg(spread=pl.max("len") * 2 <= pl.sum("len"), verb_lines=pl.sum("len"))
    lines = lines.select("id", "passage", "document", "goodness", "text", "source")
    # Lines are numbered from the best example, so that the lowest number picks one.
    lines = lines.sort("goodness", "passage", "source", descending=[True, False, False])
    numbered = lines.lazy().select("id", "passage", "document").with_row_index("best")
    evidence = (
        slots.lazy()
        .join(numbered, on="id")
        .group_by(*COLLOCATION, "passage")
        .agg(pl.min("best", "document"), pl.max("name"), lines=pl.len())
        .group_by(*COLLOCATION, "document")
        .agg(pl.min("best"), pl.max("name"), n.sum(), sentences=pl.len())
        .group_by(COLLOCATION)
        .agg(pl.min("best"), pl.max("name"), n.sum(), sentences.sum(), most=sentences.max())
    )
    # Where the verb is spread over documents, none may count for much more than all the others.
    capped = pl.min_horizontal(sentences, 2 * (sentences - pl.col("most")) + 2)
    support = pl.when("spread").then(capped).otherwise(sentences)
    share = pl.when(support * 2 >= n).then(1.0).otherwise(support / n)
    scored = (
        counts.lazy()
        .join(evidence, on=COLLOCATION)
        .join(spread.lazy(), on="verb")
        .with_columns(
            logdice=log_dice().round(2),
            score=log_dice(_COUNT * share).round(6),
            tier=_tier(support),
        )
        .sort("verb", "slot", -pl.col("tier").cast(int), -pl.col("score"), *COLLOCATION[:1:-1])
        .collect()
    )
    examples = lines.select(example="text", example_source="source")[scored["best"]]
    typical = pl.col("tier") == _TYPICAL
    return scored.select(*counts.columns, "logdice", "lines", typical=typical).hstack(examples)


def _tier(sentences: pl.Expr) -> pl.Expr:
    """Tell the typical collocations, given how many different sentences vouch for each."""
    slot = pl.col("slot")
    # A frequent verb meets more words by chance: 4 sentences from 160 lines on, and 5 from 650.
    enough = (pl.col("verb_lines").log10() * 1.6).round().clip(3, 5)
    lift = _COUNT / (pl.col("verb_share") * pl.col("word_count"))
    # A small corpus has no room for such a lift, but there a verb can have much of a word's uses.
    chosen = lift >= slot.cast(pl.String).replace_strict(_LEAST_LIFT, default=0)
    chosen |= pl.col("word_count") <= _COUNT * 4
    chosen &= slot != "clause"  # a verb chooses its conjunction, but not the verb of its clause
    # A word's rare case or slot beside its common one is mostly the parser's mistake.
    leading = _COUNT.max().over("verb", "marker", "word") < _COUNT * 2
    return (
        pl.when("name")
        .then(0)
        .when(sentences >= enough, chosen, leading)
        .then(_TYPICAL)
        .otherwise(sentences.clip(upper_bound=_TYPICAL - 1))
    )
