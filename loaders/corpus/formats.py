"""The formats of a corpus file, and telling them apart by its name and its first lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.files import JSONL, ending, is_tei

_VERTICAL_ENDINGS = (".vert", ".vrt")
_CONLL_ENDINGS = tuple(f".conll{kind}" for kind in ("", "u", "up", "x", "06", "09", "2006", "2009"))
PARSED_ENDINGS = (*_CONLL_ENDINGS, ".cupt", *_VERTICAL_ENDINGS)
TEXT_ENDINGS = (".txt", ".text", *JSONL)
_DECLARED_COLUMNS = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_GLOBAL_COLUMNS = re.compile(r"(?m)^#\s*global\.columns\s*=(.*)")
ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
DOCUMENT_ELEMENT = "(?:doc|text|speech)"
SENTENCE_ELEMENT = "(?i:s|sentence)"
_SENTENCE_TAG = re.compile(rf"(?m)^<{SENTENCE_ELEMENT}( [^>]*)?>\s*$")
# Eight columns or more, CoreNLP's seven, or ten that are parted by spaces.
_CONLL_LINE = re.compile(
    r"[\d_.-]+((\t[^\t]*){7,}|(\t[^\t]*){4}\t\d+\t[^\t]+|( +\S+){5} +[\d_]+( +\S+){3} *)"
)

# The columns that are read, and the names that corpora give them.
_COLUMN_NAMES = {
    "id": ("id", "n", "ref"),
    "form": ("form", "word", "token"),
    "lemma": ("lemma", "lempos"),
    "pos": ("pos", "upos", "cpos", "cpostag"),
    "tag": ("tag", "xpos", "postag"),
    "features": ("feats", "features", "msd", "morph"),
    "head": ("head", "head_n", "head_id", "dephead", "dep_head", "parent"),
    "label": ("deprel", "dep", "label", "rel"),
    "misc": ("misc",),
}


class Raw(Enum):
    """A format that has yet to be parsed."""

    TEXT = "text"
    JSONL = "JSONL"
    TEI = "TEI"


@dataclass(frozen=True)
class Layout:
    """A parsed format: a word a line, in tab-separated columns."""

    # Keys of _COLUMN_NAMES, perhaps after GOLD, or _ for a column that is not read.
    columns: tuple[str, ...]
    vertical: bool = False  # <s> and </s> part the sentences
    exact: bool = False  # a line with more columns is malformed
    compound_ids: bool = False  # 7_3 is the third word of sentence 7
    lempos: bool = False  # a lemma ends in its word class, as in kupiti-v
    letter_tags: bool = False  # a tag is one letter, and the features say the rest
    cites_text: bool = False  # a comment gives each sentence's line in the text it came from


Format = Raw | Layout

# CoNLL-X has the same columns, with other tags in them.
CONLLU = Layout(
    ("id", "form", "lemma", "pos", "tag", "features", "head", "label", "_", "misc"), exact=True
)
_PARLAMINT = ("form", "_", "lemma", "pos", "features", "id", "label", "_", "_", "_", "head")
_CORENLP = ("id", "form", "lemma", "tag", "_", "head", "label")
# In CoNLL-2009, each column that a parser fills follows its gold twin.
GOLD = "gold "
_PREDICTED = ("lemma", "tag", "features", "head", "label")
_CONLL_2009 = ("id", "form", *(name for column in _PREDICTED for name in (GOLD + column, column)))


def format_of(name: str, opening: bytes, columns: str | None) -> Format:
    """Tell a file's format from its name, or from what most of its first lines look like."""
    if is_tei(opening):
        return Raw.TEI
    text = opening.decode(errors="replace")
    lines = [line for line in text.splitlines() if not re.match(r"#|\s*$|<.*>\s*$", line)]
    words = [line.split("\t") for line in lines]
    is_table = _most(len(row) > 2 for row in words)
    named = ending(Path(name))
    if declared := _GLOBAL_COLUMNS.search(text):
        layout = named_layout(declared[1].strip(), words, vertical=False)
        return CONLLU if layout.columns == CONLLU.columns else layout
    if named == ".conllu":
        return _ten_columns(words)
    if named in _VERTICAL_ENDINGS or _SENTENCE_TAG.search(text):
        return _vertical(name, text, words, columns)
    if is_table and columns:
        return named_layout(columns, words, vertical=False)
    if named in PARSED_ENDINGS or _is_conll(words):
        return _conll(words)
    if named in (*JSONL, ".json") or re.match(r'\s*(\[\s*)?\{\s*"', text):
        return Raw.JSONL
    if named in TEXT_ENDINGS or not named:
        return Raw.TEXT
    raise InputError(
        f"{name} is not CoNLL, vertical text, TEI or JSONL.",
        "If it is plain text, end its name in .txt. Other formats must be converted first.",
    )


def named_layout(columns: str, words: list[list[str]], vertical: bool) -> Layout:
    """Make the layout that `--columns` describes. A name that we have no use for is passed over."""
    names = re.split(r"\s*[,;]\s*|\s+", columns.strip().lower())
    meanings = {alias: column for column, aliases in _COLUMN_NAMES.items() for alias in aliases}
    found: list[str] = []
    for name in names:
        column = meanings.get(name.rstrip("/"), "_")
        found.append("_" if column in found else column)
    if "pos" not in found and "tag" not in found and "msd" in names:
        found[names.index("msd")] = "tag"
    missing = [column for column in ("form", "lemma", "head", "label") if column not in found]
    missing += [] if {"pos", "tag"} & set(found) else ["pos"]
    if missing:
        raise InputError(
            f"The columns '{columns}' lack {', '.join(_COLUMN_NAMES[c][0] for c in missing)}.",
            "Give `columns=` a name for each column, such as id,word,lemma,pos,head,deprel, with _ "
            "for one to pass over. A corpus without a dependency parse can be given as plain text.",
        )
    return Layout(
        tuple(found),
        vertical,
        compound_ids=found[0] == "id" and _has_compound_ids(words),
        lempos=names[found.index("lemma")] == "lempos",
    )


def _most(tests: Iterable[bool]) -> bool:
    return sum(1 if test else -1 for test in tests) > 0


def _is_conll(words: list[list[str]]) -> bool:
    """With spaces for tabs it is still meant as CoNLL, and must not be parsed as prose."""
    return _most(bool(_CONLL_LINE.fullmatch("\t".join(row))) for row in words)


def _has_compound_ids(words: list[list[str]]) -> bool:
    return _most("_" in row[0] for row in words)


def _conll(words: list[list[str]]) -> Layout:
    """Tell the members of the CoNLL family apart by their width, and by where the heads stand."""

    def has_heads(columns: tuple[str, ...]) -> bool:
        head = columns.index("head")
        return _most(len(row) > head + 1 and row[head].isdigit() for row in words)

    if _most(len(row) == len(_CORENLP) for row in words) and has_heads(_CORENLP):
        return Layout(_CORENLP, exact=True)
    if _most(len(row) == 8 for row in words):  # CoNLL-X may leave out its projective columns
        layout = Layout(CONLLU.columns[:8], exact=True)
    elif _most(len(row) >= len(_CONLL_2009) for row in words) and not has_heads(CONLLU.columns):
        layout = Layout(_CONLL_2009, compound_ids=_has_compound_ids(words))
    else:
        layout = _ten_columns(words)
    tags = [n for n, name in enumerate(layout.columns) if name.endswith(("pos", "tag"))]
    letters = (all(len(row[n]) == 1 for n in tags if n < len(row)) for row in words)
    return replace(layout, letter_tags=_most(letters))


def _ten_columns(words: list[list[str]]) -> Layout:
    """Some parsers add columns of their own, such as semantic roles, to every word."""
    return replace(CONLLU, exact=not _most(len(row) > len(CONLLU.columns) for row in words))


def _vertical(name: str, text: str, words: list[list[str]], columns: str | None) -> Layout:
    declared = _DECLARED_COLUMNS.search(text)
    if named := columns or (declared and declared[1]):
        return named_layout(named, words, vertical=True)
    if not words or _is_conll(words):
        return replace(_conll(words), vertical=True, exact=False)
    ids = _PARLAMINT.index("id")
    if _most(len(row) == len(_PARLAMINT) and row[ids][-1:].isdigit() for row in words):
        return Layout(_PARLAMINT, vertical=True)
    raise InputError(
        f"{name} is a vertical file, whose columns are not known: its first word is "
        f"{' | '.join(words[0])[:200]}",
        "Name them in order with `columns=`, such as word,lemma,tag,id,head,deprel, with _ for one "
        "to pass over. A corpus without a dependency parse can be given as plain text.",
    )
