"""A verb's page, and the evidence for a pair."""

from collections.abc import Iterable
from functools import partial

from fastapi import APIRouter, Request, Response
from starlette.responses import HTMLResponse

import verbgraph
from verbgraph import ASPECT_CLASSES, CLUSTER_SLOTS, RELATIONS, Edge, NotFoundError
from verbgraph.lookup.confidence import confidence_scale
from verbgraph.web.evidence import pair_cards
from verbgraph.web.pages.senses import states_of
from verbgraph.web.rendering import render
from verbgraph.web.shown_corpus import ShownCorpus

router = APIRouter()


class _Notes(verbgraph.Reporter):
    """Keeps what a lookup remarks, such as that the lemma asked for was merged with another."""

    def __init__(self) -> None:
        self.taken: list[str] = []

    def note(self, message: str) -> None:
        self.taken.append(message)


@router.get("/verb")
@verbgraph.consistent
def verb(request: Request, lemma: str, resource: str | None = None) -> Response:
    notes = _Notes()
    page, *_ = verbgraph.verb(lemma, name=resource, reporter=notes)
    try:
        senses, no_senses = verbgraph.senses(page.lemma, name=page.resource, hidden=True), None
    except NotFoundError as error:  # the resource was built without them
        senses, no_senses = [], error
    entry = partial(
        render,
        request,
        within=page.resource,
        page=page,
        corpus=ShownCorpus.of(page.resource),
        notes=notes.taken,
        senses=senses,
        seen=states_of(senses),
    )
    if page.verb:
        return entry("headword.html")
    decisions = verbgraph.verb_decisions(page.resource, page.lemma)
    return entry(
        "verb.html",
        no_senses=no_senses,
        scale=confidence_scale(page.resource),
        backed=_by_reading(page.lemma, (e for e in page.edges if e.basis != "inferred")),
        inferred=_by_reading(page.lemma, (e for e in page.edges if e.basis == "inferred")),
        rejected=[decision for decision in decisions if decision.decision == "reject"],
        classes=ASPECT_CLASSES,
        slots=CLUSTER_SLOTS,
    )


@router.get("/pair")
@verbgraph.consistent
def pair(
    request: Request, resource: str, verb1: str, verb2: str, relation: str | None = None
) -> Response:
    cards = pair_cards(resource, verb1, verb2, relation)
    return render(request, "pair.html", resource=resource, verb1=verb1, verb2=verb2, cards=cards)


@router.get("/api/pair")
@verbgraph.consistent
def cards(resource: str, verb1: str, verb2: str, relation: str | None = None) -> Response:
    return HTMLResponse(pair_cards(resource, verb1, verb2, relation))


def _by_reading(lemma: str, edges: Iterable[Edge]) -> dict[tuple[str, str], list[tuple[str, Edge]]]:
    """Group the edges, each with its other verb, by relation and by how it reads from this verb."""
    groups: dict[tuple[str, str], list[tuple[str, Edge]]] = {
        (name, reading): []
        for name, relation in RELATIONS.items()
        for reading in (relation.forward, relation.backward)
    }
    for edge in edges:
        relation = RELATIONS[edge.relation]
        if edge.verb1 == lemma:
            groups[edge.relation, relation.forward].append((edge.verb2, edge))
        else:
            groups[edge.relation, relation.backward].append((edge.verb1, edge))
    return {key: group for key, group in groups.items() if group}
