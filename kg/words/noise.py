"""Verbs that a lemmatiser got wrong, told from the corpus's own forms and from a dictionary.

A real verb is sometimes written as its infinitive, and sometimes not. A lemma is suspect if it is
no infinitive (otvaram), is never written (ustaneti), or is never anything else (uskrati). It is
merged with the trusted verb that its forms belong to. Three witnesses can say so: the lemmatiser,
where it gave the same form to that verb, the dictionary, and the endings of other trusted verbs
(ustane is to ustati as prestane is to prestati). A suspect that none of them explains is left out
if it was made up for one form.

The dictionary is never believed alone. It has one lemma for each form, whatever its part of speech,
and mixes dialects, so its answer counts only if that is a trusted verb of the corpus.
"""

import polars as pl

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.counters import add_up
from verbgraph.kg.words.dictionary import dictionary_entries
from verbgraph.kg.words.whitelists import is_infinitive

# A lemma is judged once a usual verb of its frequency would have so many infinitives and others.
_EXPECTED_TO_JUDGE = 3
_NEVER = 0.004  # a large corpus has a few of any misspelling
_SELDOM = 0.05
_NEARLY_ALL = 0.9
_MOST = 0.75
_HALF = 0.5
_DISPUTED = 0.1
_FEW_FORMS, _MANY_FORMS = 3, 4
_VERBS_FOR_A_RULE = 2
_LONGEST_WORD = 30
_LONGEST_ENDING = 8

_LEMMA, _FORM, _REAL, _COUNT, _TOTAL = map(pl.col, ("lemma", "form", "real", "count", "total"))
_ENTRY = pl.col("entry")  # the dictionary's lemma for a form


def corrections(forms: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    """Return `lemma, real` for each wrong lemma, from rows of `lemma, form, count`.

    `real` is null for a lemma to leave out.
    """
    entries = dictionary_entries(forms, pack)
    first = _one_round(forms, entries, pack)
    # The merged forms teach new endings: once poletio is poletjeti, sletio can be sletjeti.
    mended = forms.with_columns(_LEMMA.replace(first["lemma"], first["real"])).drop_nulls()
    second = _one_round(add_up(mended.lazy()), entries, pack)
    followed = first.with_columns(_REAL.replace(second["lemma"], second["real"]))
    return pl.concat([followed, second]).filter(_LEMMA.ne_missing(_REAL))


def _one_round(forms: pl.DataFrame, entries: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    particle_forms = _particle_forms(forms, pack)
    plain = forms.join(particle_forms, on=["lemma", "form"], how="anti")
    plain = plain.filter(~_LEMMA.str.contains(" ", literal=True))
    plain = plain.join(entries, left_on="form", right_on="word", how="left")
    verbs = _judged(_spelling_counts(plain, pack), entries["word"], pack)
    trusted = plain.join(verbs.filter("trusted"), on="lemma")
    # Most infinitives of a particle verb would be counted here, and most of its other forms not.
    splits = _LEMMA.is_in(particle_forms["lemma"].implode()) & pl.col("infinitive")
    suspects = verbs.filter(pl.col("suspect"), ~splits, ~_LEMMA.is_in(pack.stop_verbs))
    candidates = _candidate_verbs(plain.join(suspects, on="lemma"), trusted)
    found = suspects.join(_best_candidates(candidates, trusted), on="lemma", how="left")

    # An infinitive may be rare, but a word that is always written may well be a verb (rid, ride).
    disputed = pl.col("shared") >= _TOTAL * _DISPUTED
    by_corpus = pl.col("by_corpus") & (pl.col("unwritten") | disputed)
    by_dictionary = (pl.col("looked_up") >= _TOTAL * _DISPUTED) & ~pl.col("confirmed")
    merged = _REAL.is_not_null() & (~pl.col("infinitive") | by_corpus | by_dictionary)
    regular = _LEMMA.is_in(candidates.filter(_LEMMA == _REAL)["lemma"].implode())
    no_verb = pl.col("headwords") >= _TOTAL * _NEARLY_ALL  # the dictionary has onamo as itself
    left_out = pl.col("made_up") & pl.col("by_corpus") & ~pl.col("confirmed") & (~regular | no_verb)
    found = found.filter(merged | left_out).select("lemma", real=pl.when(merged).then(_REAL))
    found = pl.concat([found, _with_particles(found, particle_forms)]).unique("lemma", keep="first")
    # Nothing is merged with a lemma that is itself corrected.
    return found.join(found, left_on="real", right_on="lemma", how="anti")


def _particle_forms(forms: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    """Return `lemma, form, base` for split particle verbs, whose forms are those of their base."""
    if not pack.particle_first:
        spaced = forms.filter(_LEMMA.str.contains(" ", literal=True))
        return spaced.select("lemma", "form", base=_LEMMA.str.extract(r"^(\S*)"))
    pairs = forms.join(forms.select("form", base="lemma"), on="form")
    base = pl.col("base")
    split = _LEMMA.str.ends_with(base) & (base != _LEMMA)
    # A whole form begins as its lemma does.
    whole = _FORM.str.starts_with(_LEMMA.str.strip_suffix(base))
    return pairs.filter(split, ~whole).select("lemma", "form", "base")


def _with_particles(corrected: pl.DataFrame, particle_forms: pl.DataFrame) -> pl.DataFrame:
    """Correct the particle verbs whose base was merged: anlächelen follows lächelen."""
    base = pl.col("base")
    first = _LEMMA.str.starts_with(base + " ")
    return (
        particle_forms.join(corrected.drop_nulls().rename({"lemma": "base"}), on="base")
        .select(
            "lemma",
            real=pl.when(first)
            .then(_REAL + _LEMMA.str.strip_prefix(base))
            .otherwise(_LEMMA.str.strip_suffix(base) + _REAL),
        )
        .sort("lemma", "real")
    )


def _spelling_counts(forms: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    """Count each lemma's tokens, those that spell it (`own`), and all that do (`written`).

    Of its tokens, the dictionary gives `headwords` as their own lemma, and takes all but `as_verbs`
    for another part of speech. It has `confirmed` the lemma if it gives that to some of them.
    """
    spelled = forms.group_by(lemma="form").agg(written=_COUNT.sum())
    return (
        forms.group_by("lemma")
        .agg(
            total=_COUNT.sum(),
            own=_COUNT.filter(_LEMMA == _FORM).sum(),
            commonest=_COUNT.max(),
            forms=pl.len(),
            as_verbs=_COUNT.filter(is_infinitive(_ENTRY, pack).fill_null(True)).sum(),
            headwords=_COUNT.filter(_ENTRY == _FORM).sum(),
            confirmed=_COUNT.filter(_ENTRY == _LEMMA).sum() >= _COUNT.sum() * _DISPUTED,
        )
        .join(spelled, on="lemma", how="left")
        .with_columns(pl.col("written").fill_null(0))
    )


def _judged(verbs: pl.DataFrame, words: pl.Series, pack: LanguagePack) -> pl.DataFrame:
    """Mark the lemmas that are `trusted` and `suspect`, and what speaks against each."""
    infinitive, confirmed = is_infinitive(_LEMMA, pack), pl.col("confirmed")
    infinitives = verbs.filter(infinitive)
    usual = float(infinitives["own"].sum()) / max(float(infinitives["total"].sum()), 1)
    often = _TOTAL * usual >= _EXPECTED_TO_JUDGE
    unwritten = pl.col("written") <= _TOTAL * _NEVER
    uninflected = pl.col("own") >= _TOTAL * _MOST
    always_written = uninflected & (_TOTAL * (1 - usual) >= _EXPECTED_TO_JUDGE) & (usual < _HALF)
    by_corpus = (unwritten & often) | always_written
    # A lemma that is too rare to judge by its counts is suspect if the dictionary lacks it.
    unknown = (pl.col("written") <= _TOTAL * _SELDOM) & ~_LEMMA.is_in(words.implode())
    # A lemmatiser makes a verb of an unknown word by adding the infinitive's ending to it.
    made_up = unwritten & (pl.col("commonest") >= _TOTAL * _NEARLY_ALL)
    made_up &= (pl.col("forms") < _FEW_FORMS) & bool(pack.infinitive_endings)
    # In a corpus that repeats itself, real verbs have few forms too.
    made_up &= (pl.col("forms") >= _MANY_FORMS).filter(often & infinitive).mean() > _HALF
    suspect = ~infinitive | by_corpus | (unknown & ~confirmed)
    return verbs.with_columns(
        infinitive=infinitive,
        unwritten=unwritten,
        by_corpus=by_corpus,
        made_up=(made_up & infinitive).fill_null(False),
        suspect=suspect,
        trusted=infinitive & (confirmed | (~unwritten & ~uninflected)),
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
    """Return each verb, as `real`, that a suspect's form could be of, with its witnesses.

    `shared` is how often the lemmatiser itself gave the form to that verb, and `looked_up` is the
    form's count if the dictionary does.
    """
    words = suspects.select("lemma", "form", "count", "total", "as_verbs")
    endings = pl.concat(
        words.filter(_FORM.str.len_chars() > n).with_columns(
            stem=_FORM.str.head(-n), ending=_FORM.str.tail(n)
        )
        for n in range(1, _LONGEST_ENDING + 1)
    )
    by_rule = endings.join(_ending_rules(trusted), on="ending").select(
        *words.columns, real=pl.col("stem") + pl.col("infinitive")
    )
    by_form = words.join(trusted.select("form", real="lemma", shared="count"), on="form")
    by_dictionary = suspects.select(*words.columns, real=_ENTRY, looked_up=_COUNT).drop_nulls()
    return (
        pl.concat([by_form, by_rule, by_dictionary], how="diagonal")
        .group_by(*words.columns, "real")
        .agg(pl.col("shared", "looked_up").max().fill_null(0))
    )


def _best_candidates(candidates: pl.DataFrame, trusted: pl.DataFrame) -> pl.DataFrame:
    """Return `lemma, real, shared, looked_up` where a trusted verb explains most of a suspect."""
    frequencies = trusted.select(real="lemma", frequency="total").unique()
    shared, looked_up = pl.col("shared"), pl.col("looked_up")
    # Two verbs can share a present tense (smjeti, smijati), so a rarer one must explain more.
    enough = pl.when(pl.col("frequency") < _TOTAL).then(_NEARLY_ALL).otherwise(_MOST)
    # A witness counts as much as being seven times as frequent.
    witnesses = (shared >= _TOTAL * _DISPUTED).cast(int) + (looked_up > 0).cast(int)
    likelihood = pl.col("frequency").log() + 2 * witnesses + 8 * _COUNT / _TOTAL
    return (
        candidates.filter(_LEMMA != _REAL)
        .group_by("lemma", "real", "total", "as_verbs")
        .agg(pl.col("count", "shared", "looked_up").sum())
        .join(frequencies, on="real")
        .filter((_TOTAL * enough <= _COUNT) | (looked_up > pl.col("as_verbs") * _HALF))
        .filter(pl.col("frequency") >= _TOTAL * _SELDOM)
        .sort(likelihood, "real", descending=True)
        .unique("lemma", keep="first")
        .select("lemma", "real", "shared", "looked_up")
    )
