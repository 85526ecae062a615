"""A build, from corpus to published graph."""

import time
from dataclasses import asdict, replace
from importlib.resources import as_file, files
from pathlib import Path

from exports.release import require_replaceable
from kg.about import About, require_name
from kg.lang import load_pack
from kg.progress import SILENT, Reporter
from kg.release import Release
from kg.schema.verbs import CANDIDATE, RELATIONS, VERB
from kg.store.connection import warm_up
from kg.words.lexicon import Lexicon
from loaders.corpus.files import find_files
from verbgraph.archive import folder_of
from verbgraph.counting import count_corpus
from verbgraph.counting.words import job_with_words, listed_words, require_verbs
from verbgraph.names import as_typed
from verbgraph.paths import Paths, as_paths
from verbgraph.publishing import publish
from verbgraph.results import AnyPath, BuildSummary
from verbgraph.settings import Settings
from verbgraph.steps import prepare_steps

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
    scheduler: str | None = None,
    list_skipped: bool = False,
    reporter: Reporter = SILENT,
) -> BuildSummary:
    """Build resource `name` (by default the language's code) from files, folders or "-".

    `lang` is a language's code, or the folder of a pack. `scheduler` is a Dask cluster's address.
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
    corpus_files = find_files(as_paths(corpus), reporter)
    steps = prepare_steps(pack, settings, reporter)
    size = sum(file.path.stat().st_size for file in corpus_files if file.path.is_file())
    if size > _WORTH_WARMING_UP_BYTES:
        warm_up(reporter)

    counting_began = time.perf_counter()
    job = job_with_words(pack, {title: step.counter for title, step in steps.items()})
    counted = count_corpus(
        corpus_files, job, settings, reporter, scheduler=scheduler, list_skipped=list_skipped
    )
    counting_seconds = time.perf_counter() - counting_began

    lexicon = listed_words(counted, pack, settings)
    if set(settings.steps or ()) != {"events"}:
        require_verbs(lexicon)
    _note_corrections(lexicon, reporter, list_skipped)
    found = [step.finish(counted.counts[title], lexicon) for title, step in steps.items()]

    used = replace(
        settings,
        min_verb_frequency=lexicon.verbs.min_frequency,
        min_noun_frequency=lexicon.nouns.min_frequency,
        max_gap=pack.max_gap,
        steps=list(steps),
        parser=counted.parser,
        # The steps name these by their content: a path would tell of the user's folders.
        relation_model=None,
        event_model=None,
        aspect=settings.aspect.without_paths(),
    )
    about = About(
        name,
        pack.code,
        used.method,
        lexicon.tokens,
        asdict(used) | {key: value for step in found for key, value in step.settings.items()},
        counted.inputs,
        licence,
        citation,
    )
    tables = {VERB.name: lexicon.verbs.words}
    tables |= {kind: table for step in found for kind, table in step.tables.items()}
    draft = Release.of(about, tables)
    resource, release = publish(draft, reporter, copy)

    best = draft.table(CANDIDATE).sort("confidence", descending=True, maintain_order=True)["source"]
    figures = {name: figure for step in found for name, figure in step.figures.items()}
    return BuildSummary(
        resource=resource,
        folder=folder_of(name, resource.release),
        tokens=lexicon.tokens,
        files=len(corpus_files),
        sentences=counted.sentences,
        skipped=counted.skipped,
        nouns=len(lexicon.nouns.words),
        min_verb_frequency=figures.get("min_verb_frequency", lexicon.verbs.min_frequency),
        min_noun_frequency=lexicon.nouns.min_frequency,
        similar_pairs=figures.get("similar_pairs", 0),
        candidates=len(best),
        relations={kind: n for kind, n in release.counts().items() if n and kind in RELATIONS},
        best_verb=best[0] if len(best) else None,
        counting_seconds=counting_seconds,
        seconds=time.perf_counter() - began,
        cached_tokens=counted.cached_tokens,
        corrections=lexicon.corrections,
        steps=list(steps),
        findings={word: line for step in found for word, line in step.summary.items()},
    )


def _note_corrections(lexicon: Lexicon, reporter: Reporter, list_all: bool) -> None:
    ranked = lexicon.corrections.sort("frequency", descending=True, maintain_order=True)
    shown = ranked if list_all else ranked.head(_CORRECTIONS_NOTED)
    if named := [f"{lemma} ({real or 'left out'})" for lemma, real, _ in shown.iter_rows()]:
        rest = "" if len(shown) == len(ranked) else "; --list-skipped names the rest"
        reporter.note(f"Took these for a lemmatiser's inventions: {', '.join(named)}{rest}.")


def demo(*, reporter: Reporter = SILENT) -> BuildSummary:
    """Build the small bundled Croatian corpus as resource `demo`."""
    with as_file(files(__package__) / "data" / "demo.conllu") as corpus:
        return build(corpus, "hr", name="demo", reporter=reporter)
