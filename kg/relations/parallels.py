"""Parallel uses: a sentence for each of two verbs, in which they take the same argument."""

import polars as pl

from verbgraph.kg.usage.uses import Uses, UseTables

# How much an argument in each slot tells of a verb's meaning.
_SLOTS = {"object": 1.0, "prepositional": 0.6, "subject": 0.5, "indirect": 0.4, "infinitive": 0.3}
_MOST_ARGUMENTS = 150  # of a verb: its commonest
_BLOCK_PAIRS = 20_000
_PAIR = ("verb1", "verb2")


def parallel_uses(pairs: pl.DataFrame, uses: Uses) -> pl.DataFrame:
    """Return `verb1, verb2, argument, sentence1, sentence2` for the pairs that share an argument.

    The argument is the one that is most typical of both verbs and has the best examples.
    """
    wanted = pl.concat([pairs[end] for end in _PAIR]).unique()
    schema = dict.fromkeys((*_PAIR, "argument"), pl.String()) | dict.fromkeys(
        ("sentence1", "sentence2"), pl.UInt64()
    )
    found = [pl.DataFrame(schema=schema)]
    if wanted.is_empty():
        return found[0]
    count = pl.col("count")
    dice = 2 * count / (count.sum().over("verb") + count.sum().over("argument"))
    taken = pl.concat(_arguments(batch, wanted) for batch in uses.samples()).select(
        "verb", "argument", "sentence", merit=dice * pl.col("weight") * pl.col("goodness").sqrt()
    )
    one, other = (
        taken.lazy().rename({name: f"{name}{n}" for name in ("verb", "sentence", "merit")})
        for n in (1, 2)
    )
    merit = (pl.col("merit1") * pl.col("merit2")).round_sig_figs(6)
    for block in pairs.select(_PAIR).unique().iter_slices(_BLOCK_PAIRS):
        shared = block.lazy().join(one, "verb1").join(other, ["verb2", "argument"])
        shared = shared.filter(pl.col("sentence1") != pl.col("sentence2"))
        best = shared.sort(-merit, "argument").unique(_PAIR, keep="first")
        found.append(best.select(list(schema)).collect())
    return pl.concat(found)


def _arguments(batch: UseTables, verbs: pl.Series) -> pl.DataFrame:
    """Return `verb, argument, weight, count`, and the best `sentence` with its `goodness`."""
    slot, marker = pl.col("slot").cast(pl.String), pl.col("marker")
    examples = batch.uses.lazy().filter(pl.col("verb").is_in(verbs.implode()), word_class="verb")
    content = pl.col("kind") == pl.when(slot == "infinitive").then(pl.lit("verb")).otherwise(
        pl.lit("noun")
    )
    name = pl.when(slot == "prepositional").then(marker).otherwise(slot)
    return (
        batch.dependents.lazy()
        .filter(slot.is_in(list(_SLOTS)), content, ~pl.col("name"))
        .filter(pl.col("word").str.contains(r"^\p{L}[\p{L}\p{M} -]+$|^\p{Lo}$"))
        .select(
            "id", argument=pl.format("{}: {}", name, "word"), weight=slot.replace_strict(_SLOTS)
        )
        .join(examples.select("id", "verb", "sentence", "goodness"), "id")
        .sort(-pl.col("goodness"), "id")
        .group_by("verb", "argument")
        .agg(pl.first("weight", "sentence", "goodness"), count=pl.len())
        .sort("count", "goodness", "argument", descending=True)
        .filter(pl.int_range(pl.len()).over("verb") < _MOST_ARGUMENTS)
        .collect()
    )
