"""The catalogue of query files. Each opens with a comment that says what it answers.

After an empty comment line come its parameters and traits, one on each line:

    $limit = 20: what it is    A parameter. The default may be left out.
    $lemma (verb): what it is  A parameter of a kind, which is checked and for which examples are
                               found: verb, word, noun, resource, document, cluster, aspect,
                               pattern, rule or prefix.
    about: documents           It reads annotated documents. Such a check returns chains of links.
    edge: $lemma TAKES cluster Each row states this edge: its source, its type or relation, its
                               target, and perhaps its status. Each word is a parameter, a column
                               or else a constant. An end may be `id:caption`, in two columns.

In Cypher, the edge type `ANY_RELATION` stands for the types of all relations between verbs.
"""

import json
import re
from dataclasses import dataclass
from importlib.resources import files
from itertools import takewhile

from verbgraph.kg.schema.verbs import RELATION_OF_EDGE

_COMMENT = re.compile(r"(?://|#) (.*)")
_PARAMETER = re.compile(r"^// \$(\w+)(?: \((\w+)\))?(?: = ([^:]+))?: (.*)$", re.MULTILINE)

Value = str | int | float


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Value | None
    meaning: str
    kind: str | None = None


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
            Parameter(name, json.loads(default) if default else None, meaning, kind or None)
            for name, kind, default, meaning in _PARAMETER.findall(self.text)
        ]

    @property
    def about_documents(self) -> bool:
        return "documents" in self._trait("about")

    @property
    def edges(self) -> list[list[str]]:
        """The words of each edge that a row states."""
        return [line.split() for line in self._trait("edge")]

    def _trait(self, name: str) -> list[str]:
        return re.findall(rf"^// {name}: (.*)$", self.text, re.MULTILINE)


def _folder(name: str) -> dict[str, Query]:
    found = {
        file.name.rpartition(".")[0]: file.read_text("utf-8")
        for file in files(__name__).joinpath(name).iterdir()
        if file.name.endswith((".cypher", ".rq"))
    }
    types = "|".join(RELATION_OF_EDGE)
    return {name: Query(name, found[name].replace("ANY_RELATION", types)) for name in sorted(found)}


RULES = _folder("rules")  # the paper's; they run in the order of their names
STEPS = _folder("steps")  # what runs before, after or instead of the rules
CHECKS = _folder("checks")
LOOKUPS = _folder("lookups")  # behind `verb` and `why`
LIBRARY = _folder("library")  # the named queries
SPARQL = _folder("sparql")  # twins of named queries, with the same parameters and rows
