"""Finding the senses of a corpus's verbs, a batch of verbs at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from verbgraph.kg.senses.cues import with_cues
from verbgraph.kg.senses.grouping import Cues, Numbers, assign_rest, group_cues
from verbgraph.kg.senses.headwords import Spelling, with_headwords
from verbgraph.kg.senses.nouns import Nouns
from verbgraph.kg.usage.uses import Uses, UseTables
from verbgraph.kg.usage.vectors import (
    FEWEST_USES,
    Dense,
    Sparse,
    UsageVectors,
    places_among,
    sum_by,
    use_contexts,
)

FREQUENT = 30  # a rarer verb gets senses only if it has another headword
_WORTH_SPLITTING = 80  # uses of a headword
_FEWEST_CUE_USES, _MOST_CUES = 3, 50
_TELLING_SLOTS = ("subject", "object", "indirect", "prepositional", "infinitive", "clause")


class SensedUses(NamedTuple):
    """A batch of uses with their senses.

    `uses` has the columns of a sample, and also:
        row       its place here, by which `arguments` names it
        headword, cue, cue_slot, noun  see `headwords` and `cues`
        is_core   whether its cue decided its sense. Otherwise its context did, less surely
        number    of its sense within the verb, from 1, commonest first
        set       the row of its sense in `vectors`
    """

    uses: pl.DataFrame
    arguments: pl.DataFrame
    vectors: Dense


def induce(
    uses: Uses, verbs: pl.Series, space: UsageVectors, spelling: Spelling
) -> Iterator[SensedUses]:
    inducer = _Inducer(space, spelling, Nouns.of(uses, space), _preposition_chances(uses))
    for batch in uses.samples():
        own = batch.uses.filter(pl.col("verb").is_in(verbs.implode()), word_class="verb")
        if len(own := own.filter(pl.len().over("verb") >= FEWEST_USES)):
            found = inducer.senses_of(UseTables(own, batch.dependents))
            if found:
                yield found


def _preposition_chances(uses: Uses) -> pl.DataFrame:
    counts, total = [pl.DataFrame(schema={"marker": pl.String, "len": pl.UInt32})], 0
    for batch in uses.samples():
        counts.append(batch.dependents.filter(slot="prepositional").group_by("marker").len())
        total += len(batch.uses)
    return pl.concat(counts).group_by("marker").agg(chance=pl.sum("len") / max(total, 1))


@dataclass(frozen=True)
class _Inducer:
    space: UsageVectors
    spelling: Spelling
    nouns: Nouns
    chances: pl.DataFrame

    def senses_of(self, batch: UseTables) -> SensedUses | None:
        uses, arguments = _with_arguments(batch.uses, batch.dependents)
        uses = with_headwords(uses, arguments, self.spelling, self.chances)
        has_headword = (pl.col("headword") != pl.col("verb")).any()
        uses = uses.filter(((pl.len() >= FREQUENT) | has_headword).over("verb"))
        if uses.is_empty():
            return None
        uses, arguments = _with_arguments(uses.sort("verb", "headword", "id"), batch.dependents)
        uses = with_cues(uses, arguments, self.chances)
        contexts = use_contexts(batch._replace(uses=uses))
        groups, is_core = self._grouped(uses, contexts)

        uses = uses.with_columns(group=groups, is_core=is_core)
        senses = uses.group_by("verb", "headword", "group").len()
        senses = senses.sort("verb", -pl.col("len").cast(int), "headword", "group").with_columns(
            set=pl.int_range(pl.len()), number=(pl.int_range(pl.len()).over("verb") + 1).cast(str)
        )
        uses = uses.join(senses, ["verb", "headword", "group"], "left", maintain_order="left")
        sets = np.where(is_core, uses["set"].to_numpy(), -1)
        vectors = self.space.place(sum_by(sets, contexts), senses["verb"])
        return SensedUses(uses.drop("group", "len"), arguments, vectors)

    def _grouped(self, uses: pl.DataFrame, contexts: Sparse) -> tuple[Numbers, np.ndarray]:
        """Return each use's sense within its headword, and whether its cue gave it."""
        groups, is_core = np.zeros(len(uses), int), np.ones(len(uses), bool)
        cues = _frequent_cues(uses)
        if cues.is_empty():
            return groups, is_core
        numbered = uses.select("entry", "cue").join(
            cues.select("entry", "cue", "item"), ["entry", "cue"], "left", maintain_order="left"
        )
        items = numbered["item"].fill_null(-1).to_numpy()
        counts, slots = cues["count"].to_numpy(), cues["slot"].to_numpy()
        is_object = (cues["cue_slot"] == "object").fill_null(False).to_numpy()
        placed = self.space.place(sum_by(items, contexts), cues["verb"]).astype(np.float32)
        verbs = places_among(cues["verb"], self.space.profiles.lemmas)
        cue_nouns, nouns = (places_among(t["noun"], self.nouns.lemmas) for t in (cues, uses))
        objects = np.where(is_object, cue_nouns, -1)
        # The uses of a rare noun decide together, and any other use for itself.
        alone = -1 - pl.col("row").cast(int)
        deciding = uses.select(pl.col("noun").rank("dense").cast(int).fill_null(alone))["noun"]
        together, entries = deciding.to_numpy(), uses["entry"].to_numpy()
        spans = cues.group_by("entry", maintain_order=True).agg(
            pl.first("item", "weight"), pl.len()
        )
        for entry, first, weight, size in spans.filter(pl.col("len") > 1).iter_rows():
            rows = slice(first, first + size)
            described = Cues(
                counts[rows],
                slots[rows],
                is_object[rows],
                placed[rows],
                self.nouns.vectors[cue_nouns[rows]],
                self.nouns.substitutes(objects[rows], verbs[first]),
            )
            of_cue = group_cues(described, weight)
            if of_cue.max() < 1:
                continue
            own = slice(*np.searchsorted(entries, [entry, entry + 1]))
            senses = np.where(items[own] >= 0, of_cue[(items[own] - first).clip(0)], -1)
            is_core[own] = senses >= 0
            vectors = self.nouns.vectors[nouns[own]]
            groups[own] = assign_rest(senses, together[own], contexts[own], vectors)
        return groups, is_core


def _with_arguments(
    uses: pl.DataFrame, dependents: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Number the uses, and return them with their arguments.

    Once the headwords are known, the subject of a reflexive passive becomes an object.
    """
    uses = uses.with_columns(row=pl.int_range(pl.len(), dtype=pl.UInt32))
    slot = pl.col("slot")
    arguments = dependents.filter(slot.is_in(_TELLING_SLOTS)).select(
        *("id", "verb", slot.cast(str), "marker", "case", "word", "word_class"),
        is_noun=(pl.col("word_class") == "noun").fill_null(False) & ~pl.col("name"),
    )
    arguments = arguments.join(uses.select("id", "row"), "id", maintain_order="left").drop("id")
    if "se_passive" in uses.columns:
        is_passive = pl.lit(uses["se_passive"].gather(arguments["row"])) & (slot == "subject")
        arguments = arguments.with_columns(
            slot=pl.when(is_passive).then(pl.lit("object")).otherwise(slot), was_subject=is_passive
        )
        uses = uses.with_columns(entry=pl.struct("verb", "headword").rle_id())

    def has(*slots: str) -> pl.Series:
        rows = arguments.filter(slot.is_in(slots))["row"].to_numpy()
        return pl.Series(np.bincount(rows, minlength=len(uses)) > 0)

    return uses.with_columns(
        has_object=pl.col("passive") | has("object"), has_clause=has("infinitive", "clause")
    ), arguments


def _frequent_cues(uses: pl.DataFrame) -> pl.DataFrame:
    """List the cues that several different sentences have, numbered as `item`."""
    size = pl.len().over("entry")
    rows = uses.select(
        "entry",
        "verb",
        "cue",
        "noun",
        "cue_slot",
        "passage",
        size=size,
        weight=size / pl.len().over("verb"),
    )
    rows = rows.filter(pl.col("size") >= _WORTH_SPLITTING).drop_nulls("cue")
    cues = rows.group_by("entry", "cue").agg(
        pl.first("verb", "noun", "cue_slot", "weight"), count=pl.col("passage").n_unique().cast(int)
    )
    cues = cues.filter(pl.col("count") >= _FEWEST_CUE_USES).sort("entry", -pl.col("count"), "cue")
    slot = pl.when(pl.col("noun").is_not_null()).then(pl.col("cue_slot").rank("dense").cast(int))
    return cues.filter(pl.int_range(pl.len()).over("entry") < _MOST_CUES).with_columns(
        item=pl.int_range(pl.len()), slot=slot.fill_null(-1)
    )
