"""What `--method best` counts: patterns, every link between verbs, and their order."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.patterns import Pattern
from verbgraph.kg.lang.tree_patterns import TreePattern, TreePatterns, tree_patterns_of
from verbgraph.kg.relations.clauses import Clauses, Flags
from verbgraph.kg.relations.counts import DISTANCE, count_fillers, hits_of, quoted
from verbgraph.kg.relations.links import Links
from verbgraph.kg.relations.order import count_steps
from verbgraph.kg.relations.patterns import match_patterns
from verbgraph.kg.relations.repeats import fingerprints, tally_once
from verbgraph.kg.usage.counts import describe_sentences
from verbgraph.kg.usage.examples import goodness
from verbgraph.kg.words.counters import Counts, Tables
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.kg.words.tokens import TokenTable, folded

# Nearly every link is a new row, so a larger corpus gives a sample of them of this size.
LINKED_TOKENS = 50_000_000
# The closer its verbs, the surer a hit is, and a plain sentence makes the better example.
EXAMPLE_COST = (DISTANCE + 5) / (goodness(pl.col("text")) + 0.1)
_HIT = ("verb1", "pattern", "verb2")


def all_patterns(pack: LanguagePack) -> list[Pattern | TreePattern]:
    """List the patterns that a hit's `pattern` indexes."""
    return [*pack.patterns, *tree_patterns_of(pack).patterns]


@dataclass(frozen=True)
class EvidenceCounter:
    pack: LanguagePack
    tree: TreePatterns
    detailed = False
    sampled = True

    @classmethod
    def of(cls, pack: LanguagePack) -> Self:
        return cls(pack, tree_patterns_of(pack))

    def count(self, table: TokenTable) -> Tables:
        clauses = Clauses(table, self._cues(), self.tree.negations)
        sentences = fingerprints(table)
        described = table.once(describe_sentences)
        continues = _continues(clauses, described)
        links = Links(clauses, continues)
        on_tree = links.match(self.tree.patterns)
        on_tree = on_tree.with_columns(pl.col("pattern") + len(self.pack.patterns))
        hits = pl.concat([match_patterns(table.tokens, self.pack), on_tree], how="vertical_relaxed")
        steps = self._plain(count_steps(clauses, continues, described), hits)
        hits = quoted(hits, table).join(sentences, "sentence").drop("sentence")

        own = sentences["passage"].to_numpy()[sentences["sentence"].search_sorted(clauses.sentence)]
        first, second = own[links.first], own[links.second]
        within = clauses.sentence[links.first] == clauses.sentence[links.second]
        passage = pl.Series("passage", np.where(within, first, first * np.uint64(3) + second))
        return {
            "fillers": count_fillers(table.tokens),
            "hits": hits,
            "links": links.table().with_columns(passage),
            "steps": steps,
        }

    def _plain(self, steps: pl.DataFrame, hits: pl.DataFrame) -> pl.DataFrame:
        """Drop the steps that a pattern reads otherwise: as "X or Y", or in the other order."""
        patterns: list[Pattern | TreePattern] = [*self.pack.patterns, *self.tree.patterns]
        relations = pl.Series([pattern.relation for pattern in patterns])
        hits = hits.with_columns(relation=relations.gather(hits["pattern"]))
        contrasts = hits.filter(pl.col("relation").is_in(["antonymy", "intensity"]))
        turned = hits.filter(pl.col("relation") != "similarity").with_columns(
            verb1="verb2", verb2="verb1"
        )
        others = pl.concat([contrasts, turned])
        doubtful = steps.with_row_index("row").join(others, "sentence", "semi")
        key = [pl.col("sentence"), folded("verb1"), folded("verb2")]
        dropped = doubtful.join(others, key, "semi")["row"]
        return steps.filter(~pl.int_range(pl.len()).is_in(dropped.implode())).drop("sentence")

    def _cues(self) -> list[str]:
        clauses = (clause for p in self.tree.patterns for clause in (p.left, p.right))
        return [word for clause in clauses for group in clause.words for word in group]


def gather_evidence(counts: Counts, lexicon: Lexicon) -> Tables:
    """Return two tables about pairs of listed verbs. A passage counts once for each row.

    hits      verb1, pattern, verb2, count
    links     verb1, verb2, link, connective, adverb, negated1, negated2, same_subject,
              same_object, count: verb1 is the earlier in the text
    """
    share = min(1, LINKED_TOKENS / lexicon.sampled_tokens)
    return {
        "hits": _tallied(counts.scan("hits").select(*_HIT, "passage"), 1, lexicon),
        "links": _tallied(counts.scan("links"), share, lexicon),
    }


def sentences_of(pairs: pl.DataFrame, counts: Counts, lexicon: Lexicon) -> pl.DataFrame:
    """Return the best sentences of the pairs' hits, whichever verb is X.

    The columns are `verb1, pattern, verb2, distance, text, source`. Asking only for the pairs that
    became edges keeps most of a large corpus's text on disk.
    """
    both = pl.concat([pairs.select("verb1", "verb2"), pairs.select(verb1="verb2", verb2="verb1")])
    return hits_of(both, counts, lexicon, EXAMPLE_COST)["evidence"].drop("passage")


def _tallied(rows: pl.LazyFrame, share: float, lexicon: Lexicon) -> pl.DataFrame:
    # The fingerprint's top bits decide, so every copy of a passage is in the sample or none is.
    sampled = rows.filter(pl.col("passage") / 2.0**64 <= share)
    listed = lexicon.verbs.listed(sampled, "verb1", "verb2")
    expected = int(rows.select(pl.len()).collect().item() * share)
    return tally_once(listed.filter(pl.col("verb1") != pl.col("verb2")), expected)


def _continues(clauses: Clauses, sentences: pl.DataFrame) -> Flags:
    """Flag the verbs whose sentence directly follows the last verb's, in the same document."""
    place = sentences.select(pl.col("document").rle_id() + pl.col("place")).to_series().to_numpy()
    place = place.astype(int)[sentences["sentence"].search_sorted(clauses.sentence)]
    return np.asarray(np.diff(place, prepend=0) == 1)
