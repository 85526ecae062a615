"""Writing a commented pack to start from."""

import json
from collections import defaultdict
from pathlib import Path

import polars as pl

from verbgraph.corpus.words import count_for_step
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, Paths, as_paths, explaining_writes
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.lang import PACK_FILE, PATTERNS_FILE, LanguagePack, load_pack
from verbgraph.kg.lang.tree_patterns import WRITTEN_FILE
from verbgraph.kg.words.counters import add_up
from verbgraph.loaders.corpus.files import find_files
from verbgraph.packs.survey import FunctionWords
from verbgraph.settings import Settings

_LISTED = 12
_RAREST_SHARE = 0.02  # of the commonest word of its kind; a rarer one is a tagger's slip
_ENDING_LETTERS, _MOST_ENDINGS = 2, 4

_PACK = """\
name = {name}
code = {code}
# The spaCy model for raw text.
{parser}

# Verbs to leave out. These are the corpus's auxiliaries; add the modals.
stop_verbs = {auxiliary}

# If every verb's lemma has one of a few endings, list them, and other lemmas are left out.
# These are the corpus's commonest.
# infinitive_endings = {endings}

# Whether an object may have an adposition, as in Spanish "ve a su madre".
marked_objects = true

# How frames and headwords name the reflexive pronoun.
{reflexive}

# The corpus's commonest words, by which a corpus in another language is refused.
common_words = {common}
"""
_PATTERNS = """\
# Patterns of neighbouring words. X and Y are verbs, and * is up to `max_gap` other tokens.
# Put each English example into the language, and take the # off its line.
#
# The corpus's commonest words that join verbs: {coordinator}
# Those that open a clause: {subordinator}
# Its commonest adverbs: {adverb}
max_gap = 4

[patterns]
# similarity = ["X and Y", "X , that is , Y"]
# antonymy = ["X or Y", "not X but Y"]
# happens-before = ["X * and then * Y", "Y * after * X"]  # X is the earlier
# intensity = ["X * and even Y", "Y * or at least X"]  # X is the weaker
# enablement = ["Y * by X"]  # X is the means
"""
_TREE_PATTERNS = """\
# Patterns on the dependency tree. & joins coordinated verbs, and > puts the right verb below the
# left one. A word hangs on the verb beside it, | gives a choice, and NOT asks for a negation.
negations = {negation}
# Verbs such as "know" and "have", whose order in a text is not one of time.
states = []

[patterns]
# similarity = ["X & and Y", "X OBJ & and Y OBJ"]  # OBJ: they share their object
# antonymy = ["X & or Y", "NOT X & but Y"]
# happens-before = ["X & then|later Y", "Y > after|when X"]
# intensity = ["X & even Y"]
"""


def new_pack(
    lang: str,
    corpus: Paths = (),
    *,
    out: AnyPath | None = None,
    settings: Settings = Settings(),
    reporter: Reporter = SILENT,
) -> Path:
    """Write a pack for a language into the folder `out`, by default CODE-pack, and return that.

    Its lists of words are filled from the corpus, if one is given. No file is ever replaced.
    """
    pack = load_pack(lang)
    folder = Path(f"{pack.code}-pack" if out is None else out).expanduser()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already.", "Give `out=` a new or an empty folder.")
    if not pack.is_universal:
        reporter.note(f"{pack.name} has a pack already, which you could copy: {pack.folder}")
    words = _survey(corpus, pack, settings, reporter) if corpus else defaultdict(list)
    values = defaultdict(lambda: "[]", {kind: _as_toml(own) for kind, own in words.items()})
    values |= {
        "name": _as_toml(pack.name),
        "code": _as_toml(pack.code),
        "parser": _setting("parser", pack.parser),
        "reflexive": _setting("reflexive", next(iter(words["reflexive"]), None)),
    }
    files = {PACK_FILE: _PACK, PATTERNS_FILE: _PATTERNS, WRITTEN_FILE: _TREE_PATTERNS}
    with explaining_writes(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, template in files.items():
            (folder / name).write_text(template.format_map(values), "utf-8")
    return folder


def _survey(
    corpus: Paths, pack: LanguagePack, settings: Settings, reporter: Reporter
) -> defaultdict[str, list[str]]:
    """Return the commonest words of each kind, and the commonest endings of verbs."""
    files = find_files(as_paths(corpus), reporter)
    counts, lexicon = count_for_step("pack", FunctionWords(), files, pack, settings, reporter, None)
    endings = lexicon.verbs.words.select(
        kind=pl.lit("endings"), word=pl.col("lemma").str.tail(_ENDING_LETTERS), count="frequency"
    )
    count = pl.col("count")
    ranked = (
        pl.concat([add_up(counts.scan("words")), add_up(endings.lazy())], how="vertical_relaxed")
        .filter(count >= _RAREST_SHARE * count.max().over("kind"))
        .sort(-count, "word")
        .group_by("kind")
        .agg(pl.col("word").head(_LISTED))
    )
    words = defaultdict(list, ranked.iter_rows())
    del words["endings"][_MOST_ENDINGS:]
    return words


def _setting(key: str, value: str | None) -> str:
    return f"{key} = {_as_toml(value)}" if value else f'# {key} = ""'


def _as_toml(value: str | list[str]) -> str:
    # JSON writes strings and lists of them as TOML does.
    return json.dumps(value, ensure_ascii=False)
