"""Verbs that a lemmatiser invented, told from the corpus's own forms.

A real verb is sometimes written as its infinitive, and sometimes not. A lemma that is never written
(ustaneti), or is never anything else (uskrati), is suspect. It is merged with the trusted verb that
its forms would belong to, by the endings of other trusted verbs: ustane is to ustati as prestane is
to prestati. Failing that, it is left out if it was made up for one form, against those endings.
"""

import polars as pl
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.whitelists import is_infinitive

# A lemma is judged once a usual verb of its frequency would have so many infinitives and others.
_EXPECTED_TO_JUDGE = 3
_NEVER = 0.004  # a large corpus has a few of any misspelling
_NEARLY_ALL = 0.9
_MOST = 0.75
_DISPUTED = 0.1
_FEW_FORMS, _MANY_FORMS = 3, 4
_VERBS_FOR_A_RULE = 2
_LONGEST_WORD = 30
_LONGEST_ENDING = 8

_LEMMA, _FORM, _REAL, _COUNT, _TOTAL = map(pl.col, ("lemma", "form", "real", "count", "total"))


def corrections(forms: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    """Return `lemma, real` for each invented verb, from rows of `lemma, form, count`.

    `real` is null for a lemma to leave out.
    """
    forms = forms.filter(is_infinitive(_LEMMA, pack), ~_LEMMA.str.contains(" ", literal=True))
    rejoined = _particle_forms(forms if pack.particle_first else forms.clear())
    forms = forms.join(rejoined, on=["lemma", "form"], how="anti")
    verbs = _spelling_counts(forms)
    usual = float(verbs["own"].sum()) / max(float(verbs["total"].sum()), 1)
    often = _TOTAL * usual >= _EXPECTED_TO_JUDGE
    unwritten = pl.col("written") <= _TOTAL * _NEVER
    uninflected = pl.col("own") >= _TOTAL * _MOST
    # A lemmatiser makes a verb of an unknown word by adding the infinitive's ending to it.
    made_up = unwritten & (pl.col("commonest") >= _TOTAL * _NEARLY_ALL)
    made_up &= (pl.col("forms") < _FEW_FORMS) & bool(pack.infinitive_endings)
    # In a corpus that repeats itself, real verbs have few forms too.
    made_up &= (pl.col("forms") >= _MANY_FORMS).filter(often).mean() > 0.5
    verbs = verbs.with_columns(made_up=made_up)
    suspects = verbs.join(rejoined, on="lemma", how="anti").filter(
        (unwritten & often)
        | (uninflected & (_TOTAL * (1 - usual) >= _EXPECTED_TO_JUDGE) & (usual < 0.5))
    )
    trusted = forms.join(verbs.filter(~unwritten, ~uninflected), on="lemma")
    explanations = _candidate_verbs(forms.join(suspects, on="lemma"), trusted)
    owners, regular = _best_candidates(explanations, trusted), explanations.filter(_LEMMA == _REAL)
    # An infinitive may be rare, but a word that is always written may well be a verb (rid, ride).
    disputed = pl.col("shared") >= _TOTAL * _DISPUTED
    merged = _REAL.is_not_null() & (unwritten | disputed)
    found = suspects.join(owners, on="lemma", how="left")
    left_out = pl.col("made_up") & ~_LEMMA.is_in(regular["lemma"].implode())
    return found.filter(merged | left_out).select("lemma", "real")


def _particle_forms(forms: pl.DataFrame) -> pl.DataFrame:
    """Return the `lemma, form` of split particle verbs, whose forms are those of their base."""
    pairs = forms.join(forms.select("form", base="lemma"), on="form")
    return pairs.filter(_LEMMA.str.ends_with(pl.col("base")), pl.col("base") != _LEMMA)


def _spelling_counts(forms: pl.DataFrame) -> pl.DataFrame:
    """Count each lemma's tokens, those that spell it (`own`), and all that do (`written`)."""
    own = _LEMMA == _FORM
    spelled = forms.group_by(lemma="form").agg(written=_COUNT.sum())
    return (
        forms.group_by("lemma")
        .agg(
            total=_COUNT.sum(), own=_COUNT.filter(own).sum(), commonest=_COUNT.max(), forms=pl.len()
        )
        .join(spelled, on="lemma", how="left")
        .with_columns(pl.col("written").fill_null(0))
    )


def _ending_rules(trusted: pl.DataFrame) -> pl.DataFrame:
    """Return how forms end and how their lemmas then do, from the last letter that they share."""
    shared = pl.sum_horizontal(
        (_LEMMA.str.head(n) == _FORM.str.head(n)) & (_LEMMA.str.len_chars() >= n)
        for n in range(1, _LONGEST_WORD)
    )
    return (
        trusted.with_columns(shared=shared.cast(pl.Int64))
        .filter(pl.col("shared") > 0, _LEMMA != _FORM)
        .group_by(
            ending=_FORM.str.slice(pl.col("shared") - 1),
            infinitive=_LEMMA.str.slice(pl.col("shared") - 1),
        )
        .agg(support=_LEMMA.n_unique())
        .filter(pl.col("support") >= _VERBS_FOR_A_RULE)
    )


def _candidate_verbs(suspects: pl.DataFrame, trusted: pl.DataFrame) -> pl.DataFrame:
    """Return each verb, as `real`, that a suspect's form could be of.

    `shared` is how often the lemmatiser itself gave the form to that verb.
    """
    words = suspects.select("lemma", "form", "count", "total")
    endings = pl.concat(
        words.filter(_FORM.str.len_chars() > n).with_columns(
            stem=_FORM.str.head(-n), ending=_FORM.str.tail(n)
        )
        for n in range(1, _LONGEST_ENDING + 1)
    )
    by_rule = endings.join(_ending_rules(trusted), on="ending").select(
        *words.columns, real=pl.col("stem") + pl.col("infinitive"), shared=pl.lit(0, pl.Int64)
    )
    by_form = words.join(trusted.select("form", real="lemma", shared="count"), on="form")
    return pl.concat([by_form, by_rule]).unique(["lemma", "form", "real"], keep="first")


def _best_candidates(explanations: pl.DataFrame, trusted: pl.DataFrame) -> pl.DataFrame:
    """Return `lemma, real, shared` where one trusted verb explains most of a suspect's tokens."""
    frequencies = trusted.select(real="lemma", frequency="total").unique()
    # Two verbs can share a present tense (smjeti, smijati), so a rarer one must explain more.
    enough = pl.when(pl.col("frequency") < _TOTAL).then(_NEARLY_ALL).otherwise(_MOST)
    return (
        explanations.group_by("lemma", "real", "total")
        .agg(pl.col("count", "shared").sum())
        .join(frequencies, on="real")
        .filter(_TOTAL * enough <= _COUNT)
        .sort("count", "shared", "frequency", "real", descending=True)
        .unique("lemma", keep="first")
        .select("lemma", "real", "shared")
    )
