"""The catalogue of query files. Each opens with a comment: what it answers, then its parameters.

A parameter's line is `$name: what it is`, or with a default `$name = 20: what it is`.
"""

import json
import re
from dataclasses import dataclass
from importlib.resources import files
from itertools import takewhile

_COMMENT = re.compile(r"(?://|#) (.*)")
_PARAMETER = re.compile(r"^// \$(\w+)(?: = ([^:]+))?: (.*)$", re.MULTILINE)

Value = str | int | float


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Value | None
    meaning: str


@dataclass(frozen=True)
class Query:
    name: str
    text: str

    @property
    def summary(self) -> str:
        """The header comment's first paragraph."""
        comments = takewhile(bool, map(_COMMENT.fullmatch, self.text.splitlines()))
        return " ".join(comment[1] for comment in comments if comment)

    @property
    def parameters(self) -> list[Parameter]:
        return [
            Parameter(name, json.loads(default) if default else None, meaning)
            for name, default, meaning in _PARAMETER.findall(self.text)
        ]


def _folder(name: str) -> dict[str, Query]:
    found = {
        file.name.rpartition(".")[0]: file.read_text("utf-8")
        for file in files(__name__).joinpath(name).iterdir()
        if file.name.endswith((".cypher", ".rq"))
    }
    return {name: Query(name, found[name]) for name in sorted(found)}


RULES = _folder("rules")  # the paper's; they run in the order of their names
STEPS = _folder("steps")  # what runs before, after or instead of the rules
CHECKS = _folder("checks")
LOOKUPS = _folder("lookups")  # behind `verb` and `why`
LIBRARY = _folder("library")  # the named queries
SPARQL = _folder("sparql")  # twins of named queries, with the same parameters and rows
