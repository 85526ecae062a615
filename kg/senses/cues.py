"""A use's cue: the one thing about it that says most of its sense.

That is its object, or else its clause, its verb's usual preposition or its subject. Uses with the
same cue are taken to have the same sense ("one sense per collocation", Yarowsky 1993).
"""

import polars as pl

_USUAL_SHARE = 0.05  # of a headword's uses that have a preposition, for it to be a cue
_CLAUSE_SHARE = 0.1  # parsers give any verb a few clauses
_INTRANSITIVE_SHARE = 0.4


def with_cues(uses: pl.DataFrame, arguments: pl.DataFrame, chances: pl.DataFrame) -> pl.DataFrame:
    """Add `cue`, its `cue_slot`, and its `noun` if it is one. A use may have no cue."""
    slot, objectless = pl.col("slot"), ~pl.col("has_object")
    uses = uses.with_columns(size=pl.len().over("headword"))
    open_ended = objectless & ~pl.col("se_passive") & ~pl.col("has_clause")
    open_ended &= pl.col("own_marker").is_null()
    uses = uses.with_columns(
        # A transitive verb without an object has mostly lost it to ellipsis or to the parser.
        intransitive=open_ended & (open_ended.mean().over("headword") >= _INTRANSITIVE_SHARE)
    )
    of_use = uses.select("headword", "size", "has_object", "intransitive", "own_marker")
    rows = arguments.hstack(of_use[arguments["row"]]).join(
        chances, "marker", "left", maintain_order="left"
    )
    is_phrase = (slot == "prepositional") & objectless
    share = is_phrase.sum().over("headword", "marker", "case") / pl.col("size")
    is_usual = share >= pl.max_horizontal(_USUAL_SHARE, 2 * pl.col("chance"))
    is_clause = slot.is_in(["infinitive", "clause"]) & objectless
    # The preposition of "look after" is part of the headword, and its noun is like an object.
    is_own = pl.col("marker") == pl.col("own_marker")
    tests = (
        (slot == "object") & pl.col("is_noun"),
        is_clause & (is_clause.sum().over("headword", "slot") >= _CLAUSE_SHARE * pl.col("size")),
        is_phrase & is_usual & pl.col("own_marker").is_null(),
        is_phrase & is_own & pl.col("is_noun"),
        (slot == "subject") & pl.col("is_noun") & pl.col("intransitive"),
    )
    rank = pl.coalesce(pl.when(test).then(place) for place, test in enumerate(tests))
    best = rows.with_columns(rank=rank).drop_nulls("rank").sort("row", "rank", maintain_order=True)
    noun = pl.when(pl.col("rank").is_in([0, 3, 4])).then("word")
    what = pl.coalesce(noun, pl.concat_str("marker", "case", separator=" "))
    cues = best.unique("row", keep="first").select(
        "row", cue=(slot + " " + what).str.strip_chars(), cue_slot=slot, noun=noun
    )
    uses = uses.join(cues, "row", "left", maintain_order="left")
    cue = pl.coalesce("cue", pl.when("intransitive").then(pl.lit("intransitive")))
    # Where most uses have a preposition, the rest have only left theirs out.
    slots = pl.col("cue_slot").fill_null("subject")
    is_elliptic = (slots == "subject") & ((slots == "prepositional").mean().over("headword") > 0.6)
    return uses.with_columns(pl.when(~is_elliptic).then(cue)).drop("size", "intransitive")
