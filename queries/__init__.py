"""The catalogue of Cypher files. Each file opens with a comment that says what it is for."""

from dataclasses import dataclass
from importlib.resources import files
from itertools import takewhile


@dataclass(frozen=True)
class Query:
    name: str
    text: str

    @property
    def summary(self) -> str:
        """The header comment's first paragraph."""
        lines = takewhile(lambda line: line.startswith("// "), self.text.splitlines())
        return " ".join(line.removeprefix("// ") for line in lines)


def _folder(name: str) -> dict[str, Query]:
    found = {
        file.name.removesuffix(".cypher"): file.read_text("utf-8")
        for file in files(__name__).joinpath(name).iterdir()
        if file.name.endswith(".cypher")
    }
    return {name: Query(name, found[name]) for name in sorted(found)}


RULES = _folder("rules")  # they run in the order of their names
CHECKS = _folder("checks")
LIBRARY = _folder("library")
