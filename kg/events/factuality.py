"""Whether and when a text says that an event happens: its polarity, modality and tense.

These follow from the tree and the pack's timeline.toml, so they are the same with every model.
"""

from collections.abc import Sequence

import polars as pl

from verbgraph.kg.base.distinct import per_value
from verbgraph.kg.events.timeline_cues import TimelineCues
from verbgraph.kg.events.words import dependants, of_head
from verbgraph.kg.schema.events import NEGATIVE, POSITIVE
from verbgraph.kg.times.tenses import TenseRule, tenses

AHEAD = ("prospective", "future")
UNKNOWN_TENSE = "unknown"

_INHERITED_STEPS = 3  # a word takes what it lacks from at most so many heads up
_ASKED, _CONDITIONAL, _DENIED, _INTENDED = "asked", "conditional", "denied", "intended"


def factuality(words: pl.DataFrame, cues: TimelineCues, rules: Sequence[TenseRule]) -> pl.DataFrame:
    """Return each word's `polarity`, `modality` and tense, which is called `when`.

    `own_tense` is false where a word only has the tense of its clause. `only_then` marks what "did
    not happen until" some time, and so did happen. `takes_place` marks the subject of such a verb.
    """
    words = _with_own_grammar(words, cues, rules)
    is_verb = pl.col("pos").is_in(["verb", "auxiliary"])
    is_infinitive = is_verb & ~pl.col("finite") & pl.col("has_marker")
    # The complement of "plan" or "fail" is an infinitive, or a noun as in "planned the attack".
    is_complement = is_infinitive | (
        ~pl.col("finite") & pl.col("role").is_in(["complement", "object"]).fill_null(False)
    )

    realised, scheduled, failed, wanted, under_modal = (
        is_complement & _head_is(lemmas)
        for lemmas in (cues.realising, cues.scheduling, cues.failing, cues.intending, cues.modals)
    )
    intended = (is_infinitive | wanted) & ~(realised | scheduled | failed)
    is_denied = is_verb & pl.col("role").eq_missing("complement") & _head_is(cues.denying)
    is_predicate = (pl.col("pos") == "adjective") & of_head("pos").eq_missing("auxiliary")
    words = words.with_columns(
        when=pl.when(intended | scheduled).then(pl.lit("prospective")).otherwise("when"),
        modality=pl.coalesce(
            pl.when(under_modal).then(of_head("lemma")),
            # "Denied stealing" leaves the theft open, but "denied the charges" does not.
            pl.when(is_denied).then(pl.lit(_DENIED)),
            pl.when(intended).then(pl.lit(_INTENDED)),
            "modality",
        ),
        negated=pl.col("negated") | failed,
        # "Did not begin to cry", "cannot leave" and "was not aware" deny their last word too.
        # "Did not want to go" does not.
        shares_negation=pl.col("shares_negation")
        | ((realised | under_modal) & is_verb)
        | is_predicate,
    ).with_columns(own_tense=pl.col("when").is_not_null())
    for _ in range(_INHERITED_STEPS):
        shares = pl.col("shares_negation")
        words = words.with_columns(
            pl.col("when").fill_null(of_head("when")),
            pl.col("modality").fill_null(pl.when(shares).then(of_head("modality"))),
            negated=pl.col("negated") | (shares & of_head("negated").fill_null(False)),
        )
    until = dependants(words, pl.col("marker").is_in(cues.until.split()), pl.col("word")) != ""
    only_then = pl.col("negated") & until
    polarity = pl.when("negated", ~until).then(pl.lit(NEGATIVE)).otherwise(pl.lit(POSITIVE))
    is_subject = pl.col("role").eq_missing("subject") & ~is_verb
    takes_place = is_subject & _head_is(cues.taking_place)
    # "The vote will take place" is still to come, but "the scandal will hurt" may well be past.
    is_open = is_subject & ~takes_place & ~pl.col("own_tense") & pl.col("when").is_in(AHEAD)
    return words.select(
        "own_tense",
        "modality",
        when=pl.when(is_open).then(pl.lit(UNKNOWN_TENSE)).otherwise("when"),
        polarity=polarity,
        only_then=only_then,
        takes_place=takes_place,
    )


def _head_is(listed: str) -> pl.Expr:
    found = pl.any_horizontal(of_head(name).is_in(listed.split()) for name in ("lemma", "word"))
    return found.fill_null(False)


def _with_own_grammar(
    words: pl.DataFrame, cues: TimelineCues, rules: Sequence[TenseRule]
) -> pl.DataFrame:
    """Read what a word's own form and dependants say."""
    word, role = pl.col("word"), pl.col("role")
    features = words["features"].fill_null("")
    finite = features.str.contains("VerbForm=Fin", literal=True)
    is_marker = word.is_in(cues.infinitive_markers.split()) & (pl.col("pos") != "adposition")
    words = words.with_columns(
        # TIGER hangs a verb on its "und", and so the verb before it is one step further up.
        head=pl.when(of_head("pos") == "conjunction").then(of_head("head")).otherwise("head")
    )
    words = words.with_columns(
        auxiliaries=dependants(words, (role == "auxiliary") & ~is_marker, word),
        has_marker=dependants(words, is_marker, word) != "",
        conditional=dependants(words, word.is_in(cues.conditions.split()), word) != "",
        negated=_is_negated(words, cues),
    )
    # In "will not arrest or charge", the second verb has the first one's auxiliary and negation.
    bare = (role == "conjunct").fill_null(False) & ~finite & (pl.col("auxiliaries") == "")
    words = words.with_columns(shares_negation=bare & pl.col("pos").is_in(["verb", "adjective"]))
    shares = pl.col("shares_negation")
    for _ in range(_INHERITED_STEPS):
        words = words.with_columns(
            pl.when(shares).then(of_head(name)).otherwise(name).fill_null(empty).alias(name)
            for name, empty in (("auxiliaries", ""), ("has_marker", False))
        )

    modals = (
        pl.col("value")
        .str.split(" ")
        .list.set_intersection(pl.lit(cues.modals.split(), pl.List(pl.String)))
    )
    words = words.hstack(per_value(words["auxiliaries"], modal=modals.list.first()))
    words = words.with_columns(when=tenses(words["auxiliaries"], features, rules))
    return words.with_columns(
        # What "if they lose" speaks of has not happened yet.
        when=pl.when("conditional", pl.col("when") == "present")
        .then(pl.lit("prospective"))
        .when("negated", pl.col("modal").is_in(cues.past_if_denied.split()))
        .then(pl.lit("past"))
        .otherwise("when"),
        finite=finite | ((pl.col("auxiliaries") != "") & ~pl.col("has_marker")),
        modality=pl.coalesce(
            pl.when("conditional").then(pl.lit(_CONDITIONAL)),
            "modal",
            pl.when("asked", pl.col("head").is_null()).then(pl.lit(_ASKED)),
        ),
    )


def _is_negated(words: pl.DataFrame, cues: TimelineCues) -> pl.Series:
    """A word is denied by its own "not", and a verb also by "nobody" or "no arrests"."""
    word = pl.col("word")
    negative = word.is_in(cues.negative_arguments.split())
    has_negative = pl.lit(dependants(words, negative & (pl.col("pos") != "pronoun"), word) != "")
    is_argument = pl.col("role").is_in(["subject", "object"])
    # "Not only" denies nothing.
    denies = word.is_in(cues.negations.split()) & ~word.shift(-1, fill_value="").is_in(
        cues.only.split()
    )
    denied = dependants(words, denies | (is_argument & (negative | has_negative)), word) != ""
    return denied | words.select(has_negative).to_series()
