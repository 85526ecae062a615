"""A build, from corpus to published graph."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.parts import parts_by_file
from verbgraph.corpus.words import listed_words, require_verbs, table_of_uses
from verbgraph.exports.ranking import count_bases, verbs_without_relations
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.lang import LanguagePack, load_pack
from verbgraph.kg.release.about import SAMPLED_TOKENS, About, require_name
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.verbs import RELATIONS, VERB
from verbgraph.kg.schema.words import UNLISTED_VERB
from verbgraph.kg.store.connection import warm_up
from verbgraph.kg.store.jars import fetch_meanwhile
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.loaders.corpus.files import FoundFile, find_files
from verbgraph.methods.drafts import Draft, LastDraft, NoteTaker
from verbgraph.methods.steps import (
    finish_steps,
    job_for,
    need_uses,
    prepare_steps,
    recorded_settings,
)
from verbgraph.packs.missing import missing_for
from verbgraph.release import concordances
from verbgraph.release.archive import folder_of, require_distinct_name
from verbgraph.release.origins import check_default_name_of_build
from verbgraph.release.publish import publish
from verbgraph.results import BuildSummary
from verbgraph.settings import Settings

# A smaller corpus is counted at once, and should be vetted before a server starts for it.
_WORTH_WARMING_UP_BYTES = 8 << 20
_CORRECTIONS_NOTED = 8


def build(
    corpus: Paths,
    lang: AnyPath,
    *,
    name: str | None = None,
    settings: Settings = Settings(),
    licence: str | None = None,
    citation: str | None = None,
    out: AnyPath | None = None,
    force: bool = False,
    scheduler: str | None = None,
    list_skipped: bool = False,
    reporter: Reporter = SILENT,
) -> BuildSummary:
    """Build resource `name` (by default the language's code) from files, folders or "-".

    `lang` is a language's code, or the folder of a pack. `scheduler` is a Dask cluster's address.
    The previous release of that resource stays whole until the new one has passed its checks.
    The new one is stored in the home, and also written to the folder `out` if that is given.
    It replaces another release there, or an edited one, only with `force`.
    """
    began = time.perf_counter()

    # Refuse what is wrong with the request before the long part starts.
    pack = load_pack(lang)
    is_named = name is not None
    name = require_name(pack.code if name is None else as_typed(name))
    require_distinct_name(name)
    copy = None if out is None else Output(out, force)
    if copy:
        copy.check_folder()
    given = as_paths(corpus)
    corpus_files = find_files(given, reporter)
    if not is_named:
        check_default_name_of_build(name, [file.name for file in corpus_files], reporter)

    parts = {} if settings.part_by else parts_by_file(corpus_files, given)
    last = LastDraft(name, corpus_files, pack, settings, parts, list_skipped)
    if draft := last.find():
        for message in draft.notes:
            reporter.note(message)
    else:
        noting = NoteTaker(reporter)
        draft = _draft(name, corpus_files, parts, pack, settings, scheduler, list_skipped, noting)
        last.keep(draft)

    about = replace(draft.about, licence=licence, citation=citation)
    corrections = draft.listings["corrections"]
    resource, release = publish(Release.of(about, draft.tables), reporter, copy, corrections)
    figures: dict[str, Any] = draft.figures | draft.listings
    has_relations = "relations" in figures["steps"]
    return BuildSummary(
        resource=resource,
        folder=folder_of(name, resource.release),
        files=len(corpus_files),
        relations={kind: n for kind, n in release.counts().items() if n and kind in RELATIONS},
        bases=count_bases(release),
        verbs_without_relations=verbs_without_relations(release) if has_relations else (),
        seconds=time.perf_counter() - began,
        **figures,
    )


def _draft(
    name: str,
    files: Sequence[FoundFile],
    parts: Mapping[str, str],
    pack: LanguagePack,
    settings: Settings,
    scheduler: str | None,
    list_skipped: bool,
    reporter: NoteTaker,
) -> Draft:
    steps = prepare_steps(pack, settings, reporter)
    size = sum(file.path.stat().st_size for file in files if file.path.is_file())
    if not fetch_meanwhile() and size > _WORTH_WARMING_UP_BYTES:
        warm_up(reporter.original)

    # Read the corpus once, counting for all steps, and list its frequent words.
    began = time.perf_counter()
    job = job_for(steps, pack, settings)
    counted = count_corpus(
        files, job, settings, reporter, scheduler=scheduler, list_skipped=list_skipped
    )
    counting_seconds = time.perf_counter() - began
    lexicon = listed_words(counted, pack, settings)
    if not settings.steps or any(step.needs_verbs for step in steps.values()):
        require_verbs(lexicon)
    _note_corrections(lexicon, reporter, list_skipped)

    # Each step turns its counts into tables of the graph.
    uses = table_of_uses(counted, lexicon, parts) if need_uses(steps) else None
    results, lexicon = finish_steps(steps, counted, lexicon, uses, reporter)
    tables = {VERB.name: lexicon.verbs.words, UNLISTED_VERB.name: lexicon.unlisted()}
    tables |= {kind: table for result in results for kind, table in result.tables.items()}

    # Describe what was found, and how.
    thresholds: dict[str, Any] = {
        "min_verb_frequency": lexicon.verbs.min_frequency,
        "min_noun_frequency": lexicon.nouns.min_frequency,
    }
    used = replace(settings, steps=list(steps), parser=counted.parser, **thresholds)
    recorded = recorded_settings(pack, used, results)
    if lexicon.sampled_share < 1:
        recorded[SAMPLED_TOKENS] = lexicon.sampled_tokens
    about = About(name, pack.code, used.method, lexicon.tokens, recorded, counted.inputs)
    for folder in (written := [result.concordance for result in results if result.concordance]):
        concordances.keep(folder, about)
    if about.sample_remark:
        reporter.note(f"{about.sample_remark} Raise `sample_above=` to study more of it.")
    findings = {heading: line for result in results for heading, line in result.summary.items()}
    figures = thresholds | {
        "tokens": lexicon.tokens,
        "sentences": counted.sentences,
        "nouns": len(lexicon.nouns.words),
        "counting_seconds": counting_seconds,
        "cached_tokens": counted.cached_tokens,
        "steps": list(steps),
        "findings": findings | missing_for(pack, recorded),
    }
    figures |= {key: value for result in results for key, value in result.figures.items()}
    listings = {"skipped": counted.skipped, "corrections": lexicon.corrections}
    return Draft(about, tables, listings, figures, reporter.notes, bool(written))


def _note_corrections(lexicon: Lexicon, reporter: Reporter, list_all: bool) -> None:
    ranked = lexicon.corrections.sort("frequency", descending=True, maintain_order=True)
    shown = ranked if list_all else ranked.head(_CORRECTIONS_NOTED)
    if named := [f"{lemma} ({real or 'left out'})" for lemma, real, _ in shown.iter_rows()]:
        rest = "" if len(shown) == len(ranked) else "; `list_skipped=True` names the rest"
        reporter.note(f"Took these for a lemmatiser's inventions: {', '.join(named)}{rest}.")
