"""A build, from corpus to published graph, in the order of the paper's section 4."""

import os
import time
from collections.abc import Iterable
from dataclasses import asdict, replace
from importlib.resources import as_file, files
from pathlib import Path

from exports.release import require_replaceable
from kg.about import About, require_name
from kg.errors import InputError
from kg.lang import load_pack
from kg.manifest import input_record
from kg.progress import SILENT, Reporter
from kg.relations import whitelists
from kg.relations.dirt import similar_verbs
from kg.relations.scores import both_orders, candidate_relations
from kg.release import Release
from kg.schema.verbs import CANDIDATE, RELATIONS, VERB
from kg.store.connection import warm_up
from loaders.corpus import find_files
from verbgraph.archive import folder_of
from verbgraph.counting import count_corpus
from verbgraph.names import as_typed
from verbgraph.publishing import publish
from verbgraph.results import AnyPath, BuildSummary
from verbgraph.settings import Settings
from verbgraph.vetting import Vetting

# A smaller corpus is counted at once, and should be vetted before a server starts for it.
_WORTH_WARMING_UP_BYTES = 8 << 20


def build(
    corpus: AnyPath | Iterable[AnyPath],
    lang: str,
    *,
    name: str | None = None,
    settings: Settings = Settings(),
    licence: str | None = None,
    citation: str | None = None,
    out: AnyPath | None = None,
    list_skipped: bool = False,
    reporter: Reporter = SILENT,
) -> BuildSummary:
    """Build resource `name` (by default the language's code) from CoNLL-U files or folders.

    The previous release of that resource stays whole until the new one has passed its checks.
    The new one is stored in the home, and also written to the folder `out` if that is given.
    """
    began = time.perf_counter()
    pack = load_pack(lang)
    if settings.max_gap is not None:
        pack = replace(pack, max_gap=settings.max_gap)
    name = require_name(pack.code if name is None else as_typed(name))
    copy = None if out is None else Path(out)
    if copy:
        require_replaceable(copy)
    paths = [corpus] if isinstance(corpus, str | os.PathLike) else corpus
    corpus_files = find_files(map(Path, paths), reporter)
    if sum(file.size for file in corpus_files) > _WORTH_WARMING_UP_BYTES:
        warm_up(reporter)

    vetting = Vetting(pack, settings.max_malformed, reporter, list_skipped)
    counting_began = time.perf_counter()
    counts, sentences, skipped = count_corpus(corpus_files, pack, vetting, reporter)
    counting_seconds = time.perf_counter() - counting_began

    # 4.1: the whitelists
    min_verb = settings.min_verb_frequency or whitelists.verb_threshold(counts.tokens)
    min_noun = settings.min_noun_frequency or whitelists.noun_threshold(counts.tokens)
    verbs = whitelists.verb_whitelist(counts.lemmas, pack, min_verb)
    nouns = whitelists.noun_whitelist(counts.lemmas, min_noun)
    if verbs.is_empty():
        raise InputError(
            f"No verb occurs {min_verb:,} times or more in the corpus.",
            "Give a larger corpus, or lower --min-verb-frequency.",
        )

    # 4.2: pairs of related verbs
    with reporter.step("Finding similar verbs"):
        pairs = both_orders(similar_verbs(whitelists.listed(counts.fillers, verbs, nouns)))

    # 4.3: classification, then refinement
    candidates = candidate_relations(counts, verbs, pairs, pack, settings.score)
    used = replace(
        settings, min_verb_frequency=min_verb, min_noun_frequency=min_noun, max_gap=pack.max_gap
    )
    with reporter.step("Taking the inputs' checksums"):
        inputs = [
            input_record(file.path, file.name)
            for file in sorted(corpus_files, key=lambda file: file.name)
        ]
    about = About(
        name, pack.code, settings.method, counts.tokens, asdict(used), inputs, licence, citation
    )
    tables = {
        VERB.name: verbs,
        CANDIDATE.name: candidates.rename({"verb1": "source", "verb2": "target"}),
    }
    resource, release = publish(Release.of(about, tables), reporter, copy)

    best = candidates.sort("confidence", descending=True, maintain_order=True)["verb1"]
    return BuildSummary(
        resource=resource,
        folder=folder_of(name, resource.release),
        tokens=counts.tokens,
        files=len(corpus_files),
        sentences=sentences,
        skipped=skipped,
        nouns=len(nouns),
        min_verb_frequency=min_verb,
        min_noun_frequency=min_noun,
        similar_pairs=len(pairs) // 2,
        candidates=len(candidates),
        relations={kind: n for kind, n in release.counts().items() if n and kind in RELATIONS},
        best_verb=best[0] if len(best) else None,
        counting_seconds=counting_seconds,
        seconds=time.perf_counter() - began,
    )


def demo(*, reporter: Reporter = SILENT) -> BuildSummary:
    """Build the small bundled Croatian corpus as resource `demo`."""
    with as_file(files(__package__) / "data" / "demo.conllu") as corpus:
        return build(corpus, "hr", name="demo", reporter=reporter)
