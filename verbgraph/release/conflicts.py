"""Running the graph checks, and putting the conflicts that they find into words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from verbgraph.kg.schema.algebra import is_turned
from verbgraph.kg.store.connection import Graph
from verbgraph.queries import CHECKS, STEPS, Query
from verbgraph.results import Conflict

_QUOTED_LINKS = 50
_SENTENCE_CHARACTERS = 2000  # more than any real sentence

Row = dict[str, Any]


@dataclass(frozen=True)
class _Link:
    """As it was annotated, whichever way its edge points."""

    id: str
    type: str | None
    confidence: float | None
    ends: Sequence[Row]

    @property
    def reach(self) -> int:
        """How many characters lie between its ends. Distant events are harder to order."""
        first, second = (end["start"] for end in self.ends)
        return 0 if first is None or second is None else abs(first - second)


def document_conflicts(graph: Graph, build: str) -> list[Conflict]:
    """Run only the checks of documents, which need not read the verbs' edges."""
    return conflicts(graph, build, [check for check in CHECKS.values() if check.about_documents])


def conflicts(
    graph: Graph, build: str, checks: Iterable[Query] = CHECKS.values()
) -> list[Conflict]:
    """A check returns either an `explanation`, or `links` of a document to be explained."""
    found = []
    for check in checks:
        rows = graph.read(check.text, build=build)
        if rows and check.about_documents:
            found += _explain_chains(graph, build, check.name, rows)
        else:
            found += [Conflict(check.name, None, row["explanation"]) for row in rows]
    return found


def _explain_chains(graph: Graph, build: str, check: str, chains: list[Row]) -> list[Conflict]:
    """Take rows of `document`, `problem`, `links` and maybe `needless`, from the check's query."""
    by_document = defaultdict(list)
    for chain in chains:
        by_document[chain["document"]].append(chain | {"links": [*dict.fromkeys(chain["links"])]})
    wanted = [list({name for c in own for name in c["links"]}) for own in by_document.values()]
    links: dict[str, dict[str, _Link]] = defaultdict(dict)
    quoting = STEPS["quote-links"].text
    for row in graph.read(quoting, build=build, documents=list(by_document), links=wanted):
        links[row["document"]][row["link"]["id"]] = _as_annotated(row["link"], row["ends"])
    return [
        conflict
        for document in sorted(by_document)
        for conflict in _conflicts(check, by_document[document], links[document])
    ]


def _conflicts(check: str, chains: list[Row], links: dict[str, _Link]) -> Iterator[Conflict]:
    """Yield the shortest chains first, and none that an earlier suggestion would break."""
    blame = Counter(name for names in {frozenset(c["links"]) for c in chains} for name in names)
    dropped: set[str] = set()
    for chain in sorted(chains, key=lambda c: (len(c["links"]), sorted(c["links"]), c["problem"])):
        if dropped.isdisjoint(chain["links"]):
            members = [links[name] for name in chain["links"]]
            weakest = _weakest(members, set(chain.get("needless", ())), blame)
            dropped.add(weakest.id)
            text = "\n".join(_lines(chain["problem"], members, weakest))
            yield Conflict(check, chain["document"], text, tuple(chain["links"]), weakest.id)


def _weakest(members: list[_Link], needless: set[str], blame: Counter[str]) -> _Link:
    """Dropping a link that the conflict does not need would mend nothing, so those come last."""

    def strength(link: _Link) -> tuple[bool, int, float, int, str]:
        confidence = 1.0 if link.confidence is None else link.confidence
        return link.id in needless, -blame[link.id], confidence, -link.reach, link.id

    return min(members, key=strength)


def _lines(problem: str, members: list[_Link], weakest: _Link) -> Iterator[str]:
    quoted = members[:_QUOTED_LINKS]
    texts = (end["sentence"] for link in (*quoted, weakest) for end in link.ends)
    sentences = {text: n for n, text in enumerate(dict.fromkeys(filter(None, texts)), 1)}
    yield f"{problem}:"
    yield from (f"  {_reading(link, sentences)}" for link in quoted)
    if len(members) > len(quoted):
        yield f"  and {len(members) - len(quoted):,} more"
    if len(members) > 1:
        yield "Read the sentences, drop or correct a link in the annotation, and load it again."
        yield f"The weakest link, which is only a guess, is {_reading(weakest, sentences)}."
    for text, number in sentences.items():
        cut = "…" * (len(text) > _SENTENCE_CHARACTERS)
        yield f"  [{number}] {' '.join(text[:_SENTENCE_CHARACTERS].split())}{cut}"


def _reading(link: _Link, sentences: dict[str, int]) -> str:
    def named(end: Row) -> str:
        details = ", ".join(filter(None, (end["id"], end["value"])))
        words = f'"{" ".join(end["word"].split())}" ({details})' if end["word"] else details
        return f"{words} [{sentences[end['sentence']]}]" if end["sentence"] else words

    first, second = map(named, link.ends)
    sureness = "" if link.confidence is None else f", confidence {link.confidence:.2f}"
    return f"{link.id}: {first} {link.type or 'is linked to'} {second}{sureness}"


def _as_annotated(link: Row, ends: list[Row]) -> _Link:
    turned = is_turned(link["scheme"], link["type"])
    return _Link(link["id"], link["type"], link["confidence"], ends[::-1] if turned else ends)
