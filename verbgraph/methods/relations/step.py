"""Relations between verbs: by a model, or in the order of VerbCROcean's section 4."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl
from threadpoolctl import threadpool_limits

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import sha256
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.tree_patterns import tree_patterns_of
from verbgraph.kg.relations import unlabelled
from verbgraph.kg.relations.counts import RelationCounter, hits_of, listed_fillers
from verbgraph.kg.relations.dirt import similar_verbs
from verbgraph.kg.relations.evidence import EvidenceCounter, gather_evidence, sentences_of
from verbgraph.kg.relations.learned import MODEL_FILE, backing, edges
from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.corpus import CorpusEvidence
from verbgraph.kg.relations.learned.features import PairFeatures
from verbgraph.kg.relations.learned.model import Model, other_languages, pack_vectors, read_model
from verbgraph.kg.relations.learned.vectors import Vectors
from verbgraph.kg.relations.order import attested_orders
from verbgraph.kg.relations.scores import DECIMALS, KEY, both_orders, candidate_relations
from verbgraph.kg.release.about import NO_MODEL
from verbgraph.kg.schema.verbs import CANDIDATE, SCORES
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.usage.vectors import verb_profiles
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.methods.relations import multilingual
from verbgraph.methods.steps import Step, StepResult, UsesStep
from verbgraph.settings import Settings


def supports(pack: LanguagePack, settings: Settings) -> bool:
    """The paper's method has nothing to go by but patterns."""
    return bool(pack.patterns) or _wants_model(settings)


def prepare(pack: LanguagePack, settings: Settings, reporter: Reporter) -> Step | UsesStep:
    pack = _with_gap(pack, settings)
    if path := _model_file(pack, settings):
        model = read_model(path, pack.code)
        finish = partial(_by_own_model, model, path, pack, reporter)
        return UsesStep(EvidenceCounter.of(pack), finish, verbs=partial(_verbs_for, model))
    if _wants_model(settings):
        return UsesStep(EvidenceCounter.of(pack), partial(_without_labels, pack, reporter))
    return Step(RelationCounter(pack), partial(_by_paper, pack, settings, reporter))


def for_release(pack: LanguagePack, settings: Settings) -> Settings:
    return replace(settings, max_gap=_with_gap(pack, settings).max_gap, relation_model=None)


def _with_gap(pack: LanguagePack, settings: Settings) -> LanguagePack:
    return pack if settings.max_gap is None else replace(pack, max_gap=settings.max_gap)


def _wants_model(settings: Settings) -> bool:
    """Asking for one of the paper's scores is asking for its method."""
    return settings.method == "best" and settings.score is None


def _model_file(pack: LanguagePack, settings: Settings) -> Path | None:
    if settings.relation_model is None:
        own = pack.folder / MODEL_FILE
        return own if _wants_model(settings) and own.exists() else None
    if not _wants_model(settings):
        raise InputError(
            "`relation_model=` cannot go with the paper's method or scores.",
            "Leave out `method=` and `score=`, or the model.",
        )
    return Path(settings.relation_model).expanduser()


def _verbs_for(model: Model, lexicon: Lexicon) -> pl.DataFrame:
    """List the frequent verbs, and the rarer ones that the model knows."""
    known = lexicon.widened(model.verbs, model.non_verbs).verbs.words
    return pl.concat([lexicon.verbs.words, known]).unique("lemma")


def _by_own_model(
    model: Model,
    path: Path,
    pack: LanguagePack,
    reporter: Reporter,
    counts: Counts,
    lexicon: Lexicon,
    uses: Uses,
) -> StepResult:
    vectors = pack_vectors(pack)
    if model.needs_vectors and vectors.lemmas.is_empty():
        vectors = multilingual.encoded_vectors(
            pack, _verbs_for(model, lexicon)["lemma"].sort(), reporter
        )
    return _by_model(model, path, vectors, pack, reporter, counts, lexicon, uses)


def _without_labels(
    pack: LanguagePack, reporter: Reporter, counts: Counts, lexicon: Lexicon, uses: Uses
) -> StepResult:
    vectors = multilingual.vectors_if_available(pack, lexicon.verbs.words["lemma"], reporter)
    if vectors is None:
        return _by_corpus(pack, reporter, counts, lexicon, uses)
    model, path = multilingual.multilingual_model(pack), multilingual.MULTILINGUAL_MODEL
    result = _by_model(model, path, vectors, pack, reporter, counts, lexicon, uses)
    line = f"{pack.name} has no labelled pairs, so those of other languages stand in for them"
    return replace(result, summary=result.summary | {"model": line})


def _by_model(
    model: Model,
    path: Path,
    vectors: Vectors,
    pack: LanguagePack,
    reporter: Reporter,
    counts: Counts,
    lexicon: Lexicon,
    uses: Uses,
) -> StepResult:
    frequent, lexicon = lexicon.verbs, lexicon.widened(model.verbs, model.non_verbs)
    # On one thread, sums have one order, so the release's id does not depend on the cores.
    with reporter.step("Gathering each pair's evidence"), threadpool_limits(1):
        found = gather_evidence(counts, lexicon)
        fillers, profiles = listed_fillers(counts, lexicon), verb_profiles(uses)
        corpus = CorpusEvidence.of(found, fillers, profiles, lexicon, pack)
    with reporter.step("Scoring pairs"), threadpool_limits(1):
        own = Knowledge(model.labels, vectors)
        known = PairFeatures(corpus, own, other_languages(pack), model.knows_usage)
        pairs = known.candidates()
        likely = backing.with_likeness(edges.score_pairs(known, pairs, model), known)
    with reporter.step("Finding their order and their sentences"):
        orders = attested_orders(counts, lexicon, tree_patterns_of(pack).states)
        unknown = known.verbs.lemmas.filter(known.likeness.is_unknown)
        likely = backing.with_orders(likely, orders, unknown)
        found["evidence"] = sentences_of(likely, counts, lexicon)
        likely = backing.with_hits(likely, found, lexicon, pack)
        candidates = (
            backing.with_examples(likely, uses, counts, lexicon)
            .join(both_orders(corpus.by_arguments), ["verb1", "verb2"], "left")
            .with_columns(pl.col("pmi", "lmi", "dirt").round(DECIMALS))
            .sort(KEY)
        )
    rarer = lexicon.verbs.words.join(frequent.words, "lemma", "anti")
    summary = {"pairs": f"{len(pairs):,} scored, with {len(candidates):,} candidates"}
    if len(rarer):
        summary["rarer"] = (
            f"{len(rarer):,} verbs seen under {frequent.min_frequency:,} times are listed "
            "because the model knows them"
        )
    tables = {CANDIDATE.name: _as_edges(candidates)}
    used = {"relation_model": f"sha256:{sha256(path)}"}
    listed = lexicon.verbs if len(model.labels) else frequent
    figures = {"similar_pairs": len(pairs), "min_verb_frequency": listed.min_frequency}
    return StepResult(tables, summary, figures | _candidate_figures(candidates), used)


def _by_corpus(
    pack: LanguagePack, reporter: Reporter, counts: Counts, lexicon: Lexicon, uses: Uses
) -> StepResult:
    with reporter.step("Finding related verbs"), threadpool_limits(1):
        found = gather_evidence(counts, lexicon)
        pairs, features = unlabelled.pair_features(found, verb_profiles(uses), lexicon, pack)
        likely = unlabelled.likely_pairs(pairs, features, lexicon.tokens)
    with reporter.step("Finding their order and their sentences"):
        orders = attested_orders(counts, lexicon, tree_patterns_of(pack).states)
        # No model vouches for an order, so each gets the lower confidence.
        likely = backing.with_orders(likely, orders, unknown=likely["verb1"].clear())
        found["evidence"] = sentences_of(likely, counts, lexicon)
        likely = backing.with_hits(likely, found, lexicon, pack)
        candidates = (
            backing.with_examples(likely, uses, counts, lexicon)
            .drop_nulls("evidence")  # With no model to infer it, a relation needs its sentences.
            .with_columns(pl.col("pmi", "lmi").round(DECIMALS))
            .sort(KEY)
        )
    return StepResult(
        {CANDIDATE.name: _as_edges(candidates)},
        {"pairs": f"{len(pairs):,} scored without a model, with {len(candidates):,} candidates"},
        {"similar_pairs": len(pairs)} | _candidate_figures(candidates),
        {"relation_model": NO_MODEL},
    )


def _by_paper(
    pack: LanguagePack, settings: Settings, reporter: Reporter, counts: Counts, lexicon: Lexicon
) -> StepResult:
    score = settings.score or SCORES[0]

    # 4.2: pairs of related verbs
    with reporter.step("Finding similar verbs"):
        pairs = both_orders(similar_verbs(listed_fillers(counts, lexicon)))

    # 4.3: classification. Refinement follows, in Neo4j.
    with reporter.step("Scoring their patterns"):
        hits = hits_of(pairs, counts, lexicon)
        candidates = candidate_relations(hits, lexicon, pairs, pack, score)
    return StepResult(
        {CANDIDATE.name: _as_edges(candidates)},
        {"pairs": f"{len(pairs) // 2:,} similar, with {len(candidates):,} candidates"},
        {"similar_pairs": len(pairs) // 2} | _candidate_figures(candidates),
        {"score": score},
    )


def _as_edges(candidates: pl.DataFrame) -> pl.DataFrame:
    return candidates.rename({"verb1": "source", "verb2": "target"})


def _candidate_figures(candidates: pl.DataFrame) -> dict[str, Any]:
    best = candidates.sort(-pl.col("confidence"), "verb1")["verb1"]
    return {"candidates": len(candidates), "best_verb": best.first()}
