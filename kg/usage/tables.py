"""From the table of uses to a concordance, and to the collocations that the graph holds."""

import polars as pl

from verbgraph.kg.schema import usage as schema
from verbgraph.kg.usage.arguments import REFLEXIVE
from verbgraph.kg.usage.collocations import COLLOCATION, added_up, ranked
from verbgraph.kg.usage.concordance import write_format, write_table
from verbgraph.kg.usage.uses import Uses, UseTables
from verbgraph.kg.words.counters import Tables

# The graph has only the best of each slot. The concordance has them all.
IN_THE_GRAPH = 10
_LINE = ("verb", "id", "part", "passage", "document", "frame", "goodness")
_QUOTE = ("text", "form", "letters", "source")
_TOKENS_AT_ONCE = 50_000_000


def write_concordance(uses: Uses, verbs: pl.Series) -> Tables:
    """Fill `uses.folder` for these verbs, and return the graph's collocations and collocates."""
    is_listed = pl.col("verb").is_in(verbs.implode())
    words = uses.words.group_by("word").agg(word_count=pl.sum("frequency"))
    share = pl.col("frequency") / uses.lexicon.sampled_tokens
    shares = uses.verbs.filter(word_class="verb").select("verb", verb_share=share)
    best, batches = [], []
    for batch, (sample, tallies) in enumerate(zip(uses.samples(), uses.tallies(), strict=True)):
        lines, slots = _lines_and_slots(sample, is_listed)
        tallies = tallies.filter(is_listed)
        counts = added_up(tallies).join(words, on="word", how="left")
        tables = {"lines": lines, "slots": slots, "counts": counts.sort("verb")}
        if len(uses.parts) > 1:
            tables["counts-in-parts"] = added_up(tallies, "part").sort("verb", "part")
        for name, table in tables.items():
            write_table(uses.folder, f"{name}-{batch}", table)
        batches.append(lines.select(pl.col("verb").unique(), batch=batch))
        best.append(_best(counts.join(shares, on="verb"), lines, slots))
    write_table(uses.folder, "verbs", pl.concat(batches))
    _write_parts(uses)
    write_format(uses.folder)

    edges = pl.concat(best)
    return {
        schema.COLLOCATION.name: edges.rename({"verb": "source", "word": "target"}),
        schema.COLLOCATE.name: edges.select(lemma="word", frequency="word_count").unique(),
    }


def _lines_and_slots(sample: UseTables, is_listed: pl.Expr) -> tuple[pl.DataFrame, pl.DataFrame]:
    uses = sample.uses.filter(is_listed, word_class="verb")
    filling = sample.dependents.lazy().select("id", "name", *COLLOCATION).drop_nulls("slot")
    # A user looks for "se", whatever its lemma is.
    word = pl.when(pl.col("slot") == REFLEXIVE).then("reflexive").otherwise("word")
    slots = filling.join(uses.lazy().select("id", "reflexive"), on="id", maintain_order="left")
    slots = slots.with_columns(word=word).drop("reflexive")
    once = pl.struct("id", *COLLOCATION[1:]).hash().is_first_distinct()
    return uses.select(*_LINE, *_QUOTE), slots.collect().filter(once)


def _best(counts: pl.DataFrame, lines: pl.DataFrame, slots: pl.DataFrame) -> pl.DataFrame:
    # Most collocations occur once or twice, and cannot be typical.
    counts = counts.filter(pl.col("count") > 2)
    slots = slots.join(counts, on=COLLOCATION, how="semi")
    typical = ranked(counts, lines, slots).filter("typical")
    rank = pl.int_range(1, pl.len() + 1).over("verb", "slot")
    return typical.with_columns(rank=rank).filter(pl.col("rank") <= IN_THE_GRAPH)


def _write_parts(uses: Uses) -> None:
    """Write each word's frequency in each part, a few parts at a time."""
    write_table(uses.folder, "parts", uses.parts)
    rounds = uses.lexicon.sampled_tokens // _TOKENS_AT_ONCE + 1
    step, verbs = -(-len(uses.parts) // rounds), []
    for start in range(0, len(uses.parts), step):
        words = uses.words_in(uses.parts["part"].slice(start, step))
        of_verbs = words.filter(word_class="verb").group_by("part", verb="word")
        verbs.append(of_verbs.agg(pl.sum("count")))
        if len(uses.parts) > 1:
            totals = words.group_by("part", "word").agg(word_count=pl.sum("count"))
            write_table(uses.folder, f"words-{start}", totals.sort("part"))
    write_table(uses.folder, "frequencies", pl.concat(verbs).sort("verb", "part"))
