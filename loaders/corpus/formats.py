"""The formats of a corpus file, and telling them apart by its name and its first lines."""

import re
from dataclasses import dataclass
from enum import Enum

from kg.errors import InputError

_COMPRESSED = r"(\.(gz|xz|zst|bz2))?$"
PARSED_NAME = re.compile(r"\.(conll[ux]?|conll(20)?0[69]|vert|vrt)" + _COMPRESSED, re.I)
TEXT_NAME = re.compile(r"\.(te?xt|jsonl|ndjson)" + _COMPRESSED, re.I)
_CONLLU_NAME = re.compile(r"\.conllu" + _COMPRESSED, re.I)
_JSONL_NAME = re.compile(r"\.(jsonl?|ndjson)" + _COMPRESSED, re.I)
_DECLARED_COLUMNS = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_SENTENCE_TAG = re.compile(r"(?m)^<s[ >]")
_FIRST_TWO_WORDS = re.compile(r"(?m)^(\d+_)?1([ \t]+\S+){7,}\s*\n(\d+_)?2[ \t]")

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


@dataclass(frozen=True)
class Layout:
    """A parsed format: a word a line, in tab-separated columns."""

    columns: tuple[str, ...]  # keys of _COLUMN_NAMES, or _ for a column that is not read
    vertical: bool = False  # <s> and </s> part the sentences
    exact: bool = False  # a line with more columns is malformed
    compound_ids: bool = False  # 7_3 is the third word of sentence 7
    lempos: bool = False  # a lemma ends in its word class, as in kupiti-v
    cites_text: bool = False  # a comment gives each sentence's line in the text it came from


Format = Raw | Layout

# CoNLL-X has the same columns, with other tags in them.
CONLLU = Layout(
    ("id", "form", "lemma", "pos", "tag", "features", "head", "label", "_", "misc"), exact=True
)
_PARLAMINT = "word,_,lemma,pos,feats,id,deprel,_,_,_,head"
_CONLL_2009_WIDTH = 12


def format_of(name: str, opening: bytes, columns: str | None) -> Format:
    text = opening.decode(errors="replace")
    rows = [line.split("\t") for line in text.splitlines() if line.count("\t") >= 2]
    words = [row for row in rows if not row[0].startswith("#") and row[0].strip()]
    if _CONLLU_NAME.search(name):
        return CONLLU
    if words and (_SENTENCE_TAG.search(text) or text.lstrip().startswith("<")):
        return _vertical(name, text, words, columns)
    if words and columns:
        return named_layout(columns, vertical=False)
    if PARSED_NAME.search(name) or _FIRST_TWO_WORDS.search(text) or _is_conll(words):
        return _conll(name, text, words)
    if _JSONL_NAME.search(name) or re.match(r'\s*\{\s*"', text):
        return Raw.JSONL
    if TEXT_NAME.search(name) or "." not in re.sub(_COMPRESSED, "", name, flags=re.I):
        return Raw.TEXT
    raise InputError(
        f"{name} is not CoNLL, vertical text or JSONL.",
        "If it is plain text, end its name in .txt. Other formats must be converted first.",
    )


def named_layout(columns: str, vertical: bool) -> Layout:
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
            "Give --columns a name for each column, such as id,word,lemma,pos,head,deprel, with _ "
            "for one to pass over. A corpus without a dependency parse can be given as plain text.",
        )
    return Layout(tuple(found), vertical, lempos=names[found.index("lemma")] == "lempos")


def _is_conll(words: list[list[str]]) -> bool:
    return bool(words) and len(words[0]) >= 8 and words[0][0][0].isdigit()


def _conll(name: str, text: str, words: list[list[str]]) -> Layout:
    if text.lstrip().startswith("<"):
        raise _needs_columns(name, "its lines have no lemma and parse")
    widths = sorted(len(row) for row in words) or [len(CONLLU.columns)]
    width = widths[len(widths) // 2]
    if width == 8:  # CoNLL-X may leave out its two projective columns
        return Layout(CONLLU.columns[:8], exact=True)
    if width < _CONLL_2009_WIDTH:
        return CONLLU
    # CoNLL-2009 has a gold and a predicted column for each of these. A parser fills the second.
    columns = ["id", "form"]
    for column in ("lemma", "tag", "features", "head", "label"):
        gold = {cell for row in words for cell in row[len(columns) : len(columns) + 1]}
        columns += [column, "_"] if gold - {"_", "-", "-1", ""} else ["_", column]
    return Layout(tuple(columns), compound_ids="_" in words[0][0])


def _vertical(name: str, text: str, words: list[list[str]], columns: str | None) -> Layout:
    declared = _DECLARED_COLUMNS.search(text)
    if named := columns or (declared and declared[1]):
        return named_layout(named, vertical=True)
    first = words[0]
    if _is_conll(words):
        return named_layout("id,form,lemma,upos,xpos,feats,head,deprel", vertical=True)
    if len(first) == _PARLAMINT.count(",") + 1 and first[5] == "1":
        return named_layout(_PARLAMINT, vertical=True)
    raise _needs_columns(name, f"its first word is {' | '.join(first)[:200]}")


def _needs_columns(name: str, detail: str) -> InputError:
    return InputError(
        f"{name} is a vertical file, whose columns are not known: {detail}.",
        "Name them in order with --columns, such as word,lemma,tag,id,head,deprel, with _ for one "
        "to pass over. A corpus without a dependency parse can be given as plain text.",
    )
