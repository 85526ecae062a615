"""Relations between verbs: by a model, or in the order of VerbCROcean's section 4."""

from functools import partial
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from kg.counting import Counts
from kg.errors import InputError
from kg.lang import LanguagePack
from kg.manifest import sha256
from kg.progress import Reporter
from kg.relations.counts import RelationCounter, hits_of, listed_fillers
from kg.relations.dirt import similar_verbs
from kg.relations.evidence import EvidenceCounter, gather_evidence, sentences_of
from kg.relations.learned import MODEL_FILE, edges
from kg.relations.learned.analogy import Knowledge
from kg.relations.learned.features import Pairs
from kg.relations.learned.model import Model, other_languages, pack_vectors, read_model
from kg.relations.learned.usage import Usage
from kg.relations.scores import both_orders, candidate_relations
from kg.schema.verbs import CANDIDATE, SCORES, VERB
from kg.words.lexicon import Lexicon
from verbgraph.settings import Settings
from verbgraph.steps.step import Found, Step


def supports(pack: LanguagePack, settings: Settings) -> bool:
    return bool(pack.patterns)


def prepare(pack: LanguagePack, settings: Settings, reporter: Reporter) -> Step:
    if path := _model_file(pack, settings):
        model = read_model(path, pack.code)
        return Step(EvidenceCounter.of(pack), partial(_by_model, model, path, pack, reporter))
    if _wants_model(settings):
        reporter.note(
            f"The {pack.name} pack has no relation model, so the paper's scores are used. "
            "`verbgraph train relations` makes one."
        )
    return Step(RelationCounter(pack), partial(_by_paper, pack, settings, reporter))


def _wants_model(settings: Settings) -> bool:
    """Asking for one of the paper's scores is asking for its method."""
    return settings.method == "best" and settings.score is None


def _model_file(pack: LanguagePack, settings: Settings) -> Path | None:
    if settings.relation_model is None:
        own = pack.folder / MODEL_FILE
        return own if _wants_model(settings) and own.exists() else None
    if not _wants_model(settings):
        raise InputError(
            "--relation-model cannot go with the paper's method or scores.",
            "Leave out --method and --score, or the model.",
        )
    return Path(settings.relation_model).expanduser()


def _by_model(
    model: Model,
    path: Path,
    pack: LanguagePack,
    reporter: Reporter,
    counts: Counts,
    lexicon: Lexicon,
) -> Found:
    frequent, lexicon = lexicon.verbs, lexicon.widened(model.verbs, model.non_verbs)
    # On one thread, sums have one order, so the release's id does not depend on the cores.
    with reporter.step("Gathering each pair's evidence"), threadpool_limits(1):
        found = gather_evidence(counts, lexicon)
        usage = Usage.of(found, listed_fillers(counts, lexicon), lexicon, pack)
    with reporter.step("Scoring pairs"), threadpool_limits(1):
        known = Pairs(usage, Knowledge(model.labels, pack_vectors(pack)), other_languages(pack))
        pairs = known.candidates()
        likely = edges.scored(known, pairs, model)
        found["evidence"] = sentences_of(likely, counts, lexicon)
        candidates = edges.with_support(likely, found, usage.by_arguments, lexicon, pack)
    rarer = lexicon.verbs.words.join(frequent.words, "lemma", "anti")
    summary = {"pairs": f"{len(pairs):,} scored, with {len(candidates):,} candidates"}
    if len(rarer):
        summary["rarer"] = (
            f"{len(rarer):,} verbs seen under {frequent.min_frequency:,} times are listed "
            "because the model knows them"
        )
    tables = {VERB.name: pl.concat([frequent.words, rarer]), CANDIDATE.name: _as_edges(candidates)}
    used = {"relation_model": f"sha256:{sha256(path)}"}
    figures = {"similar_pairs": len(pairs), "min_verb_frequency": lexicon.verbs.min_frequency}
    return Found(tables, summary, figures, used)


def _by_paper(
    pack: LanguagePack, settings: Settings, reporter: Reporter, counts: Counts, lexicon: Lexicon
) -> Found:
    score = settings.score or SCORES[0]

    # 4.2: pairs of related verbs
    with reporter.step("Finding similar verbs"):
        pairs = both_orders(similar_verbs(listed_fillers(counts, lexicon)))

    # 4.3: classification. Refinement follows, in Neo4j.
    with reporter.step("Scoring their patterns"):
        hits = hits_of(pairs, counts, lexicon)
        candidates = candidate_relations(hits, lexicon, pairs, pack, score)
    return Found(
        {CANDIDATE.name: _as_edges(candidates)},
        {"pairs": f"{len(pairs) // 2:,} similar, with {len(candidates):,} candidates"},
        {"similar_pairs": len(pairs) // 2},
        {"score": score},
    )


def _as_edges(candidates: pl.DataFrame) -> pl.DataFrame:
    return candidates.rename({"verb1": "source", "verb2": "target"})
