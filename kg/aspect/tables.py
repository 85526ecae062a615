"""The step's results as the graph's tables."""

import numpy as np
import polars as pl

from verbgraph.kg.aspect.classifier import FOLDS, calibration, held_out
from verbgraph.kg.aspect.partners import aspect_partners, grammatical_aspects
from verbgraph.kg.aspect.samples import listed_noun
from verbgraph.kg.aspect.study import CLASS_NAMES, Study
from verbgraph.kg.schema.aspect import (
    ASPECT_CLASS,
    ASPECT_CLASSES,
    ASPECT_PARTNER,
    CLUSTER_SLOTS,
    GRAMMATICAL_ASPECT,
    GRAMMATICAL_ASPECTS,
    HAS_ASPECT,
    HAS_GRAMMATICAL_ASPECT,
    IMPERFECTIVE,
    INFERRED,
    MEMBER_OF,
    NOUN,
    NOUN_CLUSTER,
    PERFECTIVE,
    PREDICTED,
    TAKES,
    TAKES_NOUN,
)
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.words.counters import Tables, add_up

FEWEST_USES = 20  # on which the corpus can show a verb's class
_NOUNS_NAMED = 4
_DIGITS = 4
# In each slot, a noun keeps its first few verbs, and then some more if they take it a few times.
_FEW, _MOST_TAKERS = 3, 50
_COUNT = pl.col("count")


def noun_tables(study: Study, uses: Uses) -> Tables:
    """A cluster is labelled by its most typical nouns: those with most weight * ln(count)."""
    types = study.noun_types.select(noun="word", semantic_type="label", type_basis="basis")
    members = study.members.with_columns(pl.col("weight").round(_DIGITS))
    members = members.join(types, on="noun", how="left")
    clusters = members.group_by(name="cluster").agg(
        pl.first("slot"),
        label=_first_nouns(pl.col("weight") * _COUNT.log()),
        size=pl.len(),
        semantic_type=pl.col("semantic_type").mode().sort().first(),
    )
    fillings = _fillings(uses, study, members)
    taken = fillings.group_by("slot", source="verb", target="cluster").agg(
        _COUNT.sum(), nouns=_first_nouns(_COUNT)
    )
    share = _COUNT / _COUNT.sum().over("source", "slot")
    totals = fillings.group_by("noun", "cluster").agg(_COUNT.sum())
    place = pl.struct(-_COUNT, "verb").rank("ordinal").over("noun", "slot")
    takers = fillings.filter((place <= _FEW) | ((place <= _MOST_TAKERS) & (_COUNT >= _FEW)))
    nouns = members.select("semantic_type", "type_basis", lemma="noun").unique()
    return {
        NOUN.name: study.lexicon.nouns.words.join(nouns, on="lemma"),
        NOUN_CLUSTER.name: clusters,
        MEMBER_OF.name: members.drop("count")
        .join(totals, on=["noun", "cluster"], how="left")
        .select("weight", _COUNT.fill_null(0), source="noun", target="cluster"),
        TAKES.name: taken.with_columns(share=share.round(_DIGITS)),
        TAKES_NOUN.name: takers.select("slot", "count", source="verb", target="noun"),
    }


def _fillings(uses: Uses, study: Study, members: pl.DataFrame) -> pl.DataFrame:
    """Return `verb, slot, noun, cluster, count`, over all uses of the listed verbs."""
    clusters = members.lazy().select("slot", "noun", "cluster")
    noun, slot = listed_noun("word", study.lexicon).alias("noun"), pl.col("slot")
    batches = (
        rows.filter(slot.is_in(CLUSTER_SLOTS), pl.col("verb").is_in(_listed(study).implode()))
        .select("verb", slot.cast(str), noun, "count")
        .join(clusters, on=["slot", "noun"])
        for rows in uses.tallies()
    )
    none = members.clear().select("slot", "noun", "count", "cluster", verb=pl.lit(""))
    return pl.concat([none, *map(add_up, batches)], how="diagonal")


def can_learn(study: Study, labels: pl.DataFrame) -> bool:
    sound = labels.join(study.evidence.uses, on="verb").filter(pl.col("count") >= FEWEST_USES)
    return len(sound) >= FOLDS and sound["aspect"].n_unique() > 1


def classify(study: Study, labels: pl.DataFrame) -> pl.DataFrame:
    """Return `verb, aspect, confidence, basis`: the labelled verbs, then the others.

    A labelled verb keeps its label. Its confidence is the probability of that class when the verb
    is held out, so a low one marks a doubtful label. Another verb's class is `predicted` if its
    uses alone lead to that class too, and `inferred` if it takes the pack's vectors.
    """
    labels = labels.join(study.verbs, on="verb").sort("verb")
    train, seen = study.labelled(labels), labels["count"].to_numpy() > 0
    classifier, by_corpus = study.classifiers(train.rows)
    labels, tested = labels.filter(seen), train.only(seen)
    scores = held_out(classifier, tested, train)
    probabilities = calibration(scores, tested.classes)
    own = probabilities(scores)[np.arange(len(labels)), tested.classes]

    uses = study.evidence.uses
    rows, enough = np.arange(len(uses)), uses["count"].to_numpy() >= FEWEST_USES
    found = probabilities(classifier(train, rows))
    shown = enough & (by_corpus(tested, rows).argmax(axis=1) == found.argmax(axis=1))
    others = uses.with_columns(
        aspect=CLASS_NAMES.gather(found.argmax(axis=1)),
        confidence=found.max(axis=1),
        basis=np.where(shown, PREDICTED, INFERRED),
    ).filter(enough | study.in_pack(uses["verb"]))
    columns = ("verb", "aspect", pl.col("confidence").round(_DIGITS - 1), "basis")
    return pl.concat(rows.select(columns) for rows in (labels.with_columns(confidence=own), others))


def aspect_tables(study: Study, classified: pl.DataFrame) -> Tables:
    """Make the classes and their edges. A verb's label overrides its predicted class."""
    edges = classified.filter(pl.col("verb").is_in(_listed(study).implode()))
    return {
        ASPECT_CLASS.name: pl.DataFrame(list(ASPECT_CLASSES.values())),
        HAS_ASPECT.name: edges.unique("verb", keep="first").rename(
            {"verb": "source", "aspect": "target"}
        ),
    }


def partner_tables(study: Study, labels: pl.DataFrame, pairs: pl.DataFrame) -> Tables:
    """Give the listed verbs a grammatical aspect and a partner, by the pack's labels and pairs."""
    aspects = grammatical_aspects(_listed(study), labels, study.vectors)
    partners = aspect_partners(aspects, pairs, study.vectors)
    return {
        GRAMMATICAL_ASPECT.name: pl.DataFrame(
            {"name": list(GRAMMATICAL_ASPECTS), "definition": list(GRAMMATICAL_ASPECTS.values())}
        ),
        HAS_GRAMMATICAL_ASPECT.name: aspects.rename({"word": "source", "label": "target"}),
        ASPECT_PARTNER.name: partners.rename({IMPERFECTIVE: "source", PERFECTIVE: "target"}),
    }


def _listed(study: Study) -> pl.Series:
    return study.lexicon.verbs.words["lemma"]


def _first_nouns(score: pl.Expr) -> pl.Expr:
    ranked = pl.col("noun").sort_by(score, "noun", descending=[True, False])
    return ranked.head(_NOUNS_NAMED).str.join(", ")
