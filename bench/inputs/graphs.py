"""Seeded graphs of any size."""

import numpy as np
import polars as pl

from verbgraph.kg.release.about import About
from verbgraph.kg.release.tables import Release, in_stored_order
from verbgraph.release.publish import publish


def zipf(rng, size, draws):
    weights = np.cumsum(1 / (np.arange(size) + 10))
    return np.searchsorted(weights, rng.random(draws) * weights[-1])


def edges(count, verbs):
    """Return verbs, and distinct edges between them with six properties."""
    rng = np.random.default_rng(0)
    lemmas = pl.Series("lemma", [f"v{number}ti" for number in range(verbs)])
    first, second = np.divmod(rng.choice(verbs * verbs, count, replace=False), verbs)
    table = pl.DataFrame(
        {
            "source": lemmas.gather(first),
            "target": lemmas.gather(second),
            "frequency": rng.integers(1, 100, count),
            **{name: rng.random(count) for name in ("confidence", "pmi", "lmi", "dirt")},
        }
    )
    return lemmas.to_frame(), table.with_columns(rule=pl.lit("4-keep-happens-before"))


def with_evidence(table):
    """Add patterns and two sentences to each edge, as a build's candidates have."""
    text = pl.format(
        "Ovo je rečenica obične duljine u kojoj netko {} pa {} nešto.", "source", "target"
    )
    return table.with_columns(
        patterns=["X pa Y"],
        pattern_counts=pl.concat_list("frequency"),
        evidence=pl.concat_list(text, text + "!"),
        evidence_sources=["news.conllu:1234567 (news-12345)"] * 2,
        evidence_patterns=["X pa Y"] * 2,
    )


def release(name, verbs, kind, table):
    return Release.of(About(name, "hr", "paper"), {"verb": verbs, kind: table})


def candidates(name, count, verbs):
    """Return a draft of candidates with evidence, in the proportions of the real VerbOcean."""
    lemmas, table = edges(count, verbs)
    shares = {"similarity": 0.52, "antonymy": 0.09, "intensity": 0.19, "happens-before": 0.2}
    drawn = np.random.default_rng(1).choice(list(shares), count, p=list(shares.values()))
    table = in_stored_order(with_evidence(table).with_columns(relation=drawn))
    table = table.filter(pl.col("source") != pl.col("target"))
    table = table.unique(["source", "target", "relation"], keep="first", maintain_order=True)
    return release(name, lemmas.with_columns(frequency=pl.int_range(pl.len())), "candidate", table)


def publish_candidates(name, count, verbs, reporter):
    return publish(candidates(name, count, verbs), reporter)[0]
