"""What can be wrong with a sentence of a parsed corpus, and how to mend it."""

from enum import Enum

from kg.errors import InputError

PARSE_FIRST = (
    "Tag, lemmatise and parse the text with a Universal Dependencies parser, such as CLASSLA, "
    "UDPipe or Stanza, and save it as CoNLL-U."
)


class Fault(Enum):
    """A cause and its remedy. A sentence is reported with the first of these that it has,
    because a broken line also upsets the IDs and heads around it."""

    NO_TABS = (
        "the line has no tabs, so it is not CoNLL-U",
        (f"Columns must be separated by tabs. If this is raw text: {PARSE_FIRST}"),
    )
    COLUMNS = (
        "the line does not have 10 filled columns",
        ("Give each word 10 tab-separated columns, with _ in an empty one."),
    )
    ID = (
        "the first column is not a word's number",
        ("Start each line with an ID such as 3, 3-4 or 3.1, or with # for a comment."),
    )
    ORDER = (
        "the word IDs do not run 1, 2, 3",
        ("Restore the missing line, or the blank line between two sentences."),
    )
    UNPARSED = "the sentence is not parsed (HEAD or DEPREL is _)", PARSE_FIRST
    HEAD = (
        "HEAD is not another word of the sentence",
        ("Restore the sentence's missing lines, or parse it again."),
    )

    def __init__(self, cause: str, remedy: str) -> None:
        self.cause = cause
        self.remedy = remedy


def truncated(file: str, line: int) -> InputError:
    return InputError(
        f"{file}:{line}: the file is truncated: it ends in the middle of a sentence.",
        "Copy or download it again, or delete the unfinished sentence.",
    )
