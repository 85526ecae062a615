"""Relations between verbs, in the order of VerbCROcean's section 4."""

from kg.counting import Counts
from kg.lang import LanguagePack
from kg.progress import Reporter
from kg.relations.counts import RelationCounter, hits_of, listed_fillers
from kg.relations.dirt import similar_verbs
from kg.relations.scores import both_orders, candidate_relations
from kg.schema.verbs import CANDIDATE
from kg.words.lexicon import Lexicon
from verbgraph.settings import Settings
from verbgraph.steps.found import Found


def supports(pack: LanguagePack, settings: Settings) -> bool:
    return bool(pack.patterns)


def counter(pack: LanguagePack, settings: Settings) -> RelationCounter:
    return RelationCounter(pack)


def finish(
    counts: Counts, lexicon: Lexicon, pack: LanguagePack, settings: Settings, reporter: Reporter
) -> Found:
    # 4.2: pairs of related verbs
    with reporter.step("Finding similar verbs"):
        pairs = both_orders(similar_verbs(listed_fillers(counts, lexicon)))

    # 4.3: classification. Refinement follows, in Neo4j.
    with reporter.step("Scoring their patterns"):
        hits = hits_of(pairs, counts, lexicon)
        candidates = candidate_relations(hits, lexicon, pairs, pack, settings.score)
    return Found(
        {CANDIDATE.name: candidates.rename({"verb1": "source", "verb2": "target"})},
        {"pairs": f"{len(pairs) // 2:,} similar, with {len(candidates):,} candidates"},
        {"similar_pairs": len(pairs) // 2},
    )
