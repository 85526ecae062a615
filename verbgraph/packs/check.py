"""Naming a pack's mistakes, and what in it a corpus never uses."""

import difflib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from verbgraph.corpus.words import count_for_step
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.lang import PACK_FILE, PATTERNS_FILE, LanguagePack, aspect, load_pack
from verbgraph.kg.lang.tree_patterns import WRITTEN_FILE, tree_patterns_of
from verbgraph.kg.lang.vectors import read_vectors
from verbgraph.kg.relations.evidence import EvidenceCounter, all_patterns
from verbgraph.kg.relations.learned.model import pack_model
from verbgraph.kg.words.whitelists import is_infinitive
from verbgraph.loaders.corpus.files import find_files
from verbgraph.settings import Settings

MISTAKE, WARNING = "mistake", "warning"
_READERS = (
    tree_patterns_of,
    aspect.load_cues,
    aspect.load_seeds,
    aspect.load_noun_types,
    aspect.load_aspect_pairs,
    read_vectors,
    pack_model,
)
_FILES = (PACK_FILE, PATTERNS_FILE, WRITTEN_FILE)
_MOST_VERBS_LOST = 0.2


@dataclass(frozen=True)
class PackFinding:
    kind: str  # a mistake, which stops or spoils a build, or a warning
    message: str


def check_pack(
    lang: AnyPath,
    corpus: Paths = (),
    *,
    settings: Settings = Settings(),
    reporter: Reporter = SILENT,
) -> list[PackFinding]:
    """Return a pack's mistakes. With a corpus, also name the patterns that never match in it.

    A pack whose pack.toml or patterns.toml cannot be read is refused, as by a build.
    """
    pack = load_pack(lang)
    if pack.is_universal:
        raise InputError(
            f"{pack.name} has no pack to check.",
            f"Give a pack's folder. `verbgraph pack new {pack.code}` starts one.",
        )
    found = [*_unreadable(pack)]
    if found:
        return found
    found = [PackFinding(MISTAKE, message) for message in _mistakes(pack)]
    if not all_patterns(pack):
        found.append(PackFinding(WARNING, "The pack has no pattern, so it finds no opposites."))
    if corpus:
        found += (PackFinding(WARNING, said) for said in _unused(pack, corpus, settings, reporter))
    return found


def _unreadable(pack: LanguagePack) -> Iterator[PackFinding]:
    for read in _READERS:
        try:
            read(pack)
        except InputError as error:
            yield PackFinding(MISTAKE, f"{error.cause} {error.remedy}")


def _mistakes(pack: LanguagePack) -> Iterator[str]:
    for path in sorted(pack.folder.iterdir()):
        meant = difflib.get_close_matches(path.name.lower(), _FILES, 1, cutoff=0.85)
        if meant and not (pack.folder / meant[0]).exists():
            yield f"{path} is not read. Name it {meant[0]}."
    for text, times in Counter(pattern.text for pattern in all_patterns(pack)).items():
        if times > 1:
            yield f"'{text}' stands under {times} relations. Keep it under one."
    if pack.infinitive_endings and any(end.startswith("-") for end in pack.infinitive_endings):
        yield "No lemma has a hyphen before its ending. Take it out of `infinitive_endings`."
    tree = tree_patterns_of(pack)
    for pattern in () if tree.negations else tree.patterns:
        if pattern.left.negated or pattern.right.negated:
            yield f"'{pattern.text}' has NOT, but {WRITTEN_FILE} lists no `negations`."


def _unused(
    pack: LanguagePack, corpus: Paths, settings: Settings, reporter: Reporter
) -> Iterator[str]:
    files, counter = find_files(as_paths(corpus), reporter), EvidenceCounter.of(pack)
    counts, _ = count_for_step("relations", counter, files, pack, settings, reporter, None)
    matched = set(counts.scan("hits").select(pl.col("pattern").unique()).collect()["pattern"])
    for number, pattern in enumerate(all_patterns(pack)):
        if number not in matched:
            yield f"'{pattern.text}' ({pattern.relation}) never matches."
    verbs = pl.concat([counts.scan("links").select(verb=end) for end in ("verb1", "verb2")])
    lost = verbs.select((~is_infinitive(pl.col("verb"), pack)).mean()).collect().item()
    if pack.infinitive_endings and (lost or 0) > _MOST_VERBS_LOST:
        yield f"`infinitive_endings` leaves out about {lost:.0%} of the corpus's verbs."
