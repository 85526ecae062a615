"""The step's results as the graph's tables."""

import numpy as np
import polars as pl
from verbgraph.kg.aspect.classifier import FOLDS, calibration, held_out
from verbgraph.kg.aspect.study import CLASS_NAMES, Study
from verbgraph.kg.schema.aspect import (
    ASPECT_CLASS,
    ASPECT_CLASSES,
    HAS_ASPECT,
    MEMBER_OF,
    NOUN,
    NOUN_CLUSTER,
    TAKES,
)
from verbgraph.kg.words.counters import Tables

FEWEST_USES = 20  # on which a verb's class is predicted
PREDICTED = "predicted"
_NOUNS_NAMED = 4
_DIGITS = 4


def noun_tables(study: Study) -> Tables:
    """A cluster is labelled by its most typical nouns: those with most weight * ln(count)."""
    members = study.members.with_columns(pl.col("weight").round(_DIGITS))
    typicality = pl.col("weight") * pl.col("count").log()
    clusters = members.group_by(name="cluster").agg(
        pl.first("slot"), label=_first_nouns(typicality), size=pl.len()
    )
    taken = (
        study.evidence.table.filter(pl.col("verb").is_in(_listed(study).implode()))
        .rename({"view": "slot", "feature": "noun"})
        .join(members.drop("count"), on=["slot", "noun"])
        .group_by("slot", source="verb", target="cluster")
        .agg(pl.sum("count"), nouns=_first_nouns(pl.col("count")))
    )
    share = pl.col("count") / pl.sum("count").over("source", "slot")
    return {
        NOUN.name: study.lexicon.nouns.words.join(
            members, left_on="lemma", right_on="noun", how="semi"
        ),
        NOUN_CLUSTER.name: clusters,
        MEMBER_OF.name: members.select("weight", source="noun", target="cluster"),
        TAKES.name: taken.with_columns(share=share.round(_DIGITS)),
    }


def can_learn(study: Study, labels: pl.DataFrame) -> bool:
    sound = labels.join(study.evidence.uses, on="verb").filter(pl.col("count") >= FEWEST_USES)
    return len(sound) >= FOLDS and sound["aspect"].n_unique() > 1


def classify(study: Study, labels: pl.DataFrame) -> pl.DataFrame:
    """Return `verb, aspect, confidence, basis`: the labelled verbs, then the predicted ones.

    A labelled verb keeps its label. Its confidence is the probability of that class when the verb
    is held out, so a low one marks a label that the corpus speaks against.
    """
    labels = labels.join(study.evidence.uses, on="verb", how="semi").sort("verb")
    train = study.labelled(labels)
    classifier = study.classifier(train.rows)
    scores = held_out(classifier, train)
    probabilities = calibration(scores, train.classes)
    own = probabilities(scores)[np.arange(len(labels)), train.classes]

    uses = study.evidence.uses
    predicted = probabilities(classifier(train, np.arange(len(uses))))
    others = uses.with_columns(
        aspect=CLASS_NAMES.gather(predicted.argmax(axis=1)),
        confidence=predicted.max(axis=1),
        basis=pl.lit(PREDICTED),
    ).filter(pl.col("count") >= FEWEST_USES)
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


def _listed(study: Study) -> pl.Series:
    return study.lexicon.verbs.words["lemma"]


def _first_nouns(score: pl.Expr) -> pl.Expr:
    ranked = pl.col("noun").sort_by(score, "noun", descending=[True, False])
    return ranked.head(_NOUNS_NAMED).str.join(", ")
