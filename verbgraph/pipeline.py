"""A build, from corpus to published graph, in the order of the paper's section 4."""

import os
import re
import time
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from datetime import UTC, datetime
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

import polars as pl

from kg.errors import InputError
from kg.lang import load_pack
from kg.progress import SILENT, Reporter
from kg.relations import whitelists
from kg.relations.dirt import similar_verbs
from kg.relations.scores import both_orders, candidate_relations
from kg.schema import CANDIDATE
from kg.store.connection import connect, warm_up
from kg.store.publishing import replacing
from kg.store.staging import stage_resource, stage_verbs
from loaders.corpus import find_files
from loaders.faults import PARSE_FIRST
from verbgraph.catalogue import as_resource
from verbgraph.counting import count_corpus
from verbgraph.refinement import refine, require_consistent
from verbgraph.results import BuildSummary, Resource
from verbgraph.settings import Settings

AnyPath = str | os.PathLike[str]

_NAME = re.compile(r"\w[\w.-]{0,63}")
# A smaller corpus is counted at once, and should be vetted before a server starts for it.
_WORTH_WARMING_UP_BYTES = 8 << 20


def build(
    corpus: AnyPath | Iterable[AnyPath],
    lang: str,
    *,
    name: str | None = None,
    settings: Settings = Settings(),
    reporter: Reporter = SILENT,
) -> BuildSummary:
    """Build resource `name` (by default the language's code) from CoNLL-U files or folders.

    The previous release of that resource stays whole until the new one has passed its checks.
    """
    began = time.perf_counter()
    pack = load_pack(lang)
    if settings.max_gap is not None:
        pack = replace(pack, max_gap=settings.max_gap)
    name = _valid_name(pack.code if name is None else name)
    paths = [corpus] if isinstance(corpus, str | os.PathLike) else corpus
    corpus_files = find_files(map(Path, paths), reporter)
    if sum(file.size for file in corpus_files) > _WORTH_WARMING_UP_BYTES:
        warm_up(reporter)

    counting_began = time.perf_counter()
    counts, sentences, skipped = count_corpus(corpus_files, pack, settings.max_malformed, reporter)
    counting_seconds = time.perf_counter() - counting_began

    # 4.1: the whitelists
    min_verb = settings.min_verb_frequency or whitelists.verb_threshold(counts.tokens)
    min_noun = settings.min_noun_frequency or whitelists.noun_threshold(counts.tokens)
    verbs = whitelists.verb_whitelist(counts.lemmas, pack, min_verb)
    nouns = whitelists.noun_whitelist(counts.lemmas, min_noun)
    _require_material(verbs, counts.fillers, min_verb)

    # 4.2: pairs of related verbs
    with reporter.step("Finding similar verbs"):
        pairs = both_orders(similar_verbs(whitelists.listed(counts.fillers, verbs, nouns)))

    # 4.3: classification, then refinement
    candidates = candidate_relations(counts, verbs, pairs, pack, settings.score)
    used = replace(
        settings, min_verb_frequency=min_verb, min_noun_frequency=min_noun, max_gap=pack.max_gap
    )
    about = {"name": name, "lang": pack.code, "tokens": counts.tokens, **asdict(used)}
    resource, relations = publish(about, verbs, candidates, reporter)

    best = candidates.sort("confidence", descending=True, maintain_order=True)["verb1"]
    return BuildSummary(
        resource=resource,
        files=len(corpus_files),
        sentences=sentences,
        skipped=skipped,
        nouns=len(nouns),
        min_verb_frequency=min_verb,
        min_noun_frequency=min_noun,
        similar_pairs=len(pairs) // 2,
        candidates=len(candidates),
        relations=relations,
        best_verb=best[0] if len(best) else None,
        counting_seconds=counting_seconds,
        seconds=time.perf_counter() - began,
    )


def demo(*, reporter: Reporter = SILENT) -> BuildSummary:
    """Build the small bundled Croatian corpus as resource `demo`."""
    with as_file(files(__package__) / "data" / "demo.conllu") as corpus:
        return build(corpus, "hr", name="demo", reporter=reporter)


def publish(
    about: Mapping[str, Any], verbs: pl.DataFrame, candidates: pl.DataFrame, reporter: Reporter
) -> tuple[Resource, dict[str, int]]:
    """Stage, refine, check and publish; return the resource and its edges by relation."""
    # Neo4j Browser captions a node with its `name`.
    nodes = verbs.with_columns(
        name="lemma", resource=pl.lit(about["name"]), lang=pl.lit(about["lang"])
    )
    with connect(reporter) as graph, replacing(graph, about["name"], reporter) as build_id:
        stage_verbs(graph, build_id, nodes, {CANDIDATE: candidates}, reporter)
        with reporter.step("Refining and checking"):
            relations = refine(graph, build_id)
            require_consistent(graph, build_id)
        properties = {
            **about,
            "release": f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{build_id[:6]}",
            "verbs": len(verbs),
            "relations": sum(relations.values()),
        }
        stage_resource(graph, build_id, properties)
    return as_resource(properties), relations


def _valid_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a resource.",
            "Give --name up to 64 letters, digits, dots and hyphens, and start with a letter.",
        )
    return name


def _require_material(verbs: pl.DataFrame, fillers: pl.DataFrame, min_verb: int) -> None:
    if verbs.is_empty():
        raise InputError(
            f"No verb occurs {min_verb:,} times or more in the corpus.",
            "Give a larger corpus, or lower --min-verb-frequency.",
        )
    if fillers.is_empty():
        raise InputError(
            "No verb in the corpus has a noun as its subject or object, so it is not parsed with "
            "Universal Dependencies labels.",
            PARSE_FIRST,
        )
