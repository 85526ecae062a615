"""Which uses of a verb belong to a headword of their own, such as "vratiti se" or "look after"."""

from dataclasses import dataclass

import polars as pl

from verbgraph.kg.lang import LanguagePack

FEWEST_USES = 8  # of a headword or a sense
# A passive's noun is an object in the active. So few of a real reflexive's nouns are.
_MOST_PASSIVE = 0.45
_ADJUNCT_VERBS = 15
_MOSTLY_REFLEXIVE = 0.6
_ALWAYS_REFLEXIVE = 0.78


@dataclass(frozen=True)
class Spelling:
    """What a language pack says of headwords."""

    reflexive_first: bool = False
    prepositional_verbs: tuple[str, ...] = ()

    @classmethod
    def of(cls, pack: LanguagePack) -> "Spelling":
        return cls(pack.reflexive_first, tuple(pack.prepositional_verbs))


def with_headwords(
    uses: pl.DataFrame, arguments: pl.DataFrame, spelling: Spelling, chances: pl.DataFrame
) -> pl.DataFrame:
    """Add `headword`, its `own_marker`, and `se_passive` where a reflexive marker makes none.

    `uses` also has `row` and `has_object`, and `arguments` the dependents in a slot with the
    `row` of their use. `chances` has `marker, chance`: how many of all uses have a preposition.
    """
    uses = uses.with_columns(marked=pl.col("reflexive").is_not_null())
    of_use = uses.select("marked", "has_object")[arguments["row"]]
    arguments = arguments.hstack(of_use)
    prepositions = arguments.filter(slot="prepositional").unique(["row", "marker"], keep="first")
    verb, marked = pl.col("verb"), pl.col("marked")

    verbs = _reflexive_verbs(uses, arguments)
    governed = _reflexive_prepositions(verbs, prepositions)
    uses = uses.join(
        verbs.select("verb", "own", "always", "se"), "verb", "left", maintain_order="left"
    )
    # Where a verb is nearly always reflexive, a use without the marker is a parser's error.
    is_reflexive = (marked & pl.col("own")) | (pl.col("always") & ~pl.col("has_object"))
    is_reflexive |= pl.col("row").is_in(governed.implode())
    order = ("se", "verb") if spelling.reflexive_first else ("verb", "se")

    taken = _prepositional_uses(uses, _without_adjuncts(prepositions, arguments), spelling, chances)
    uses = uses.join(taken, "row", "left", maintain_order="left").with_columns(
        headword=pl.when(is_reflexive)
        .then(pl.concat_str(order, separator=" "))
        .otherwise(pl.coalesce("phrase", verb)),
        se_passive=marked & ~is_reflexive,
    )
    # A few stray uses are not worth a headword, so they go to the verb's commonest one.
    uses = uses.with_columns(size=pl.len().over("verb", "headword"))
    commonest = pl.col("headword").get(pl.col("size").arg_max()).over("verb")
    fallback = pl.when(pl.col("headword") == verb).then(commonest).otherwise(verb)
    headword = pl.when(pl.col("size") >= FEWEST_USES).then("headword").otherwise(fallback)
    own_marker = pl.when(pl.col("headword") == pl.col("phrase")).then("own_marker")
    return (
        uses.with_columns(headword)
        .with_columns(own_marker)
        .drop("marked", "own", "always", "se", "phrase", "size")
    )


def _reflexive_verbs(uses: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Tell for each verb whether its reflexive has its `own` meaning, or is `always` there."""
    marked, slot = pl.col("marked"), pl.col("slot")
    nouns = arguments.filter("is_noun", slot.is_in(["subject", "object"])).group_by("verb", "word")
    counts = nouns.agg(
        reflexive=marked.sum(),
        objects=(~marked & (slot == "object")).sum().cast(int),
        subjects=(~marked & (slot == "subject")).sum().cast(int),
    )
    nouns_seen, objects, lead = (
        pl.col("reflexive"),
        pl.col("objects"),
        pl.col("objects") - pl.col("subjects"),
    )
    # Not even the objects of the active all recur, so their rate is the most that a passive has.
    recurring = (objects.filter(lead > 1).sum() + 2) / (objects.sum() + 4)
    passives = counts.group_by("verb").agg(
        passive=nouns_seen.filter(lead > 0).sum() / (nouns_seen.sum() + 2) / recurring
    )
    verbs = uses.group_by("verb").agg(
        plain=(~marked).sum(),
        count=marked.sum(),
        share=marked.mean(),
        personal=pl.col("features").str.contains("Person=[12]").filter(marked).sum(),
        transitive=pl.col("has_object").filter(~marked).mean(),
        se=pl.col("reflexive").drop_nulls().mode().min(),
    )
    verbs = verbs.join(passives, "verb", "left").with_columns(pl.col(pl.Float64).fill_null(0))
    share, passive, count = pl.col("share"), pl.col("passive"), pl.col("count")
    # A passive or an impersonal is never in the first or second person.
    is_personal = pl.col("personal") >= pl.max_horizontal(3, 0.05 * count)
    # The reflexive of a verb that takes no object is impersonal, unless it is the usual form.
    changes_verb = (pl.col("transitive") >= 0.3) & (
        ((share >= 0.2) & ((passive < _MOST_PASSIVE) | is_personal))
        | ((share >= 0.03) & (passive <= 0.08) & (count >= 30))
    )
    usual = (share >= 0.35) & ((passive <= 0.2) | (pl.col("transitive") < 0.3))
    usual |= (share >= _MOSTLY_REFLEXIVE) & (passive < 1.6 * _MOST_PASSIVE)
    usual |= share >= _ALWAYS_REFLEXIVE
    own = (count >= FEWEST_USES) & (changes_verb | usual)
    return verbs.with_columns(own=own, always=own & (share >= _ALWAYS_REFLEXIVE))


def _reflexive_prepositions(verbs: pl.DataFrame, prepositions: pl.DataFrame) -> pl.Series:
    """Return the rows whose reflexive brings a preposition that the plain verb hardly takes.

    That is how "raditi se o" differs from a passive, which keeps the prepositions of the active.
    """
    marked = pl.col("marked") & ~pl.col("has_object")
    counts = prepositions.group_by("verb", "marker").agg(
        rows=pl.col("row").filter(marked), own_count=marked.sum(), others=(~pl.col("marked")).sum()
    )
    rate = pl.col("own_count") / pl.col("count")
    typical = counts.join(verbs, "verb").filter(
        pl.col("own_count") >= 2 * FEWEST_USES,
        rate >= 0.25,
        rate >= 6 * (pl.col("others") + 1) / pl.col("plain"),
        pl.col("passive") < 1.5 * _MOST_PASSIVE,
    )
    return typical["rows"].explode().drop_nulls()


def _without_adjuncts(prepositions: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Leave out the set phrases that go with any verb: "stand for a minute" is no "stand for"."""
    totals = arguments.filter("is_noun").group_by("word").len("total")
    phrases = prepositions.group_by("marker", "word").agg(pl.len(), pl.col("verb").n_unique())
    adjuncts = phrases.join(totals, "word").filter(
        pl.col("verb") >= _ADJUNCT_VERBS, pl.col("len") >= pl.col("total") / 5
    )
    return prepositions.join(adjuncts, ["marker", "word"], "anti")


def _prepositional_uses(
    uses: pl.DataFrame, prepositions: pl.DataFrame, spelling: Spelling, chances: pl.DataFrame
) -> pl.DataFrame:
    """Return `row, phrase, own_marker` for the uses of prepositional verbs.

    Counts cannot tell "look after" from "walk after", so a pack lists them. Without a list, a
    preposition counts if it is typical of a transitive verb and stands in place of the object.
    """
    rows = prepositions.filter(~pl.col("marked"), ~pl.col("has_object"))
    rows = rows.with_columns(phrase=pl.concat_str("verb", "marker", separator=" "))
    rows = rows.with_columns(count=pl.len().over("phrase"))
    if spelling.prepositional_verbs:
        rows = rows.filter(pl.col("phrase").is_in(spelling.prepositional_verbs))
    else:
        verbs = uses.group_by("verb").agg(all=pl.len(), objects=pl.sum("has_object"))
        count, share = pl.col("count"), pl.col("count") / pl.col("all")
        rows = rows.join(verbs, "verb").join(chances, "marker")
        rows = rows.filter(
            count >= 3 * FEWEST_USES,
            share >= pl.max_horizontal(0.05, 6 * pl.col("chance")),
            pl.col("objects") >= 0.5 * (pl.col("all") - count),
        )
    return (
        rows.sort("row", "count", "phrase")
        .unique("row", keep="last")
        .select("row", "phrase", own_marker="marker")
    )
