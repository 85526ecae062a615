"""Features from the corpus: a pair's patterns, its links in the tree, and its distribution."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.relations.counts import SLOTS
from verbgraph.kg.relations.dirt import similar_verbs
from verbgraph.kg.relations.evidence import LINKED_TOKENS, all_patterns
from verbgraph.kg.relations.learned.labels import LEARNED, PAIR
from verbgraph.kg.relations.learned.matrices import (
    Features,
    Places,
    Sparse,
    Values,
    Verbs,
    at,
    strongest,
)
from verbgraph.kg.usage.vectors import Profiles
from verbgraph.kg.words.counters import Tables
from verbgraph.kg.words.lexicon import Lexicon

# A larger corpus's counts are scaled down to this size, to mean what they did in training.
REFERENCE_TOKENS = 8_000_000
# Among fewer verbs than this, a high rank says less.
_REFERENCE_VERBS = 2_000
_BY_HITS, _BY_LINKS, _BY_ARGUMENTS = 12, 6, 6  # the partners that each proposes for a verb

_LINK = pl.col("link").cast(pl.String)
_DIRECT = _LINK.is_in(["coordinated", "governs", "depends"])
_LINKS = {
    **{
        link: _LINK.eq(link)
        for link in ("coordinated", "governs", "depends", "complement", "sentence", "next")
    },
    "one negated": _DIRECT & (pl.col("negated1") != pl.col("negated2")),
    "same subject": pl.col("same_subject"),
    "same object": pl.col("same_object"),
    "any": pl.lit(True),
}


@dataclass(frozen=True)
class CorpusEvidence:
    tokens: int
    verbs: pl.DataFrame  # lemma, frequency
    hits: pl.DataFrame  # verb1, verb2, relation, on_tree, count
    links: pl.DataFrame  # as `gather_evidence` gives them
    by_arguments: pl.DataFrame  # verb1, verb2, dirt
    by_company: pl.DataFrame  # the same, for the verbs that come before and after
    profiles: Profiles

    @classmethod
    def of(
        cls,
        found: Tables,
        fillers: pl.DataFrame,
        profiles: Profiles,
        lexicon: Lexicon,
        pack: LanguagePack,
    ) -> "CorpusEvidence":
        """`found` is what `gather_evidence` gives."""
        relations = pl.Series([pattern.relation for pattern in all_patterns(pack)], dtype=pl.String)
        hits = found["hits"].with_columns(
            relation=pl.lit(relations).gather(pl.col("pattern")),
            on_tree=pl.col("pattern") >= len(pack.patterns),
        )
        links = found["links"].group_by(PAIR).agg(pl.sum("count"))
        company = pl.concat(
            links.select("count", verb=verb, slot=pl.lit(slot), noun=other)
            for slot, (verb, other) in zip(SLOTS, (PAIR, PAIR[::-1]), strict=True)
        )
        alike = similar_verbs(fillers), similar_verbs(company)
        sample = lexicon.of_sample()
        return cls(sample.tokens, sample.verbs.words, hits, found["links"], *alike, profiles)

    def candidates(self, verbs: Verbs) -> Sparse:
        """Return each verb's strongest partners by patterns, links and distribution."""
        linked = self.links.filter(_DIRECT | pl.col("same_object"))
        hits, links = (verbs.matrix(table, "count") for table in (self.hits, linked))
        return (
            strongest(_association(hits + hits.T), _BY_HITS)
            + strongest(_association(links + links.T), _BY_LINKS)
            + strongest(verbs.matrix(self.by_arguments, "dirt"), _BY_ARGUMENTS)
        )

    def pattern_features(self, verbs: Verbs, first: Places, second: Places) -> Features:
        found: Features = {}
        hits = self.hits.with_columns(pl.col("count") * _scale(self.tokens))
        for relation in LEARNED:
            surface, tree = (
                verbs.matrix(hits.filter(relation=relation, on_tree=on_tree), "count")
                for on_tree in (False, True)
            )
            found[f"{relation} surface"] = np.log1p(at(surface, first, second))
            found[f"{relation} tree"] = np.log1p(at(tree, first, second))
            found[f"{relation} lift"] = lift(surface + tree, first, second)
        return found

    def link_features(self, verbs: Verbs, first: Places, second: Places) -> Features:
        found: Features = {}
        scale = _scale(min(self.tokens, LINKED_TOKENS))
        for name, chosen in _LINKS.items():
            counts = verbs.matrix(self.links.filter(chosen), "count") * scale
            found[name] = np.log1p(at(counts, first, second))
            found[f"{name} lift"] = lift(counts, first, second)
        return found

    def distribution_features(self, verbs: Verbs, first: Places, second: Places) -> Features:
        """Use ranks, since DIRT's own values rise with the corpus."""
        frequency = np.zeros(len(verbs))
        frequency[verbs.places(self.verbs["lemma"])] = self.verbs["frequency"].to_numpy()
        found: Features = {"frequency": np.log1p(frequency[first] * _scale(self.tokens))}
        rank = pl.col("dirt").rank("min", descending=True).over("verb1")
        closeness = (rank * max(1, _REFERENCE_VERBS / max(len(self.verbs), 1))) ** -0.5
        for name, alike in (("arguments", self.by_arguments), ("company", self.by_company)):
            found[name] = at(verbs.matrix(alike.with_columns(closeness), "dirt"), first, second)
        return found


def _scale(tokens: int) -> float:
    return min(1, REFERENCE_TOKENS / tokens)


def lift(counts: Sparse, first: Places, second: Places) -> Values:
    """lift = ln((observed + 1/2) / (expected + 1/2)), expected from the two verbs' totals."""
    expected = counts.sum(axis=1)[first] * counts.sum(axis=0)[second] / max(counts.sum(), 1)
    return np.asarray(np.log((at(counts, first, second) + 0.5) / (expected + 0.5)))


def _association(counts: Sparse) -> Sparse:
    """association = count / sqrt(total of verb1 * total of verb2)."""
    weights = counts.sum(axis=1).clip(1) ** -0.5
    return counts.multiply(weights[:, None]).multiply(weights[None, :])
