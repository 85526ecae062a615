"""A verb's page, and the evidence for a pair."""

from fastapi import APIRouter, Request, Response
from starlette.responses import HTMLResponse

import verbgraph
from verbgraph import ASPECT_CLASSES, CLUSTER_SLOTS, RELATIONS, Edge, VerbPage
from verbgraph.lookup.confidence import confidence_scale
from verbgraph.lookup.lemmas import unlisted_notes
from verbgraph.web.evidence import pair_cards
from verbgraph.web.rendering import render

router = APIRouter()


@router.get("/verb")
@verbgraph.consistent
def verb(request: Request, lemma: str, resource: str | None = None) -> Response:
    page, *_ = verbgraph.verb(lemma, name=resource)
    decisions = verbgraph.verb_decisions(page.resource, page.lemma)
    return render(
        request,
        "verb.html",
        within=page.resource,
        page=page,
        merged=[] if lemma == page.lemma else unlisted_notes(lemma, page.resource),
        unapplied=sum(r.unapplied for r in verbgraph.resources() if r.name == page.resource),
        scale=confidence_scale(page.resource),
        groups=_by_reading(page),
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


def _by_reading(page: VerbPage) -> dict[tuple[str, str], list[tuple[str, Edge]]]:
    """Group the edges, each with its other verb, by relation and by how it reads from this verb."""
    groups: dict[tuple[str, str], list[tuple[str, Edge]]] = {
        (name, reading): []
        for name, relation in RELATIONS.items()
        for reading in (relation.forward, relation.backward)
    }
    for edge in page.edges:
        relation = RELATIONS[edge.relation]
        if edge.verb1 == page.lemma:
            groups[edge.relation, relation.forward].append((edge.verb2, edge))
        else:
            groups[edge.relation, relation.backward].append((edge.verb1, edge))
    return {key: edges for key, edges in groups.items() if edges}
