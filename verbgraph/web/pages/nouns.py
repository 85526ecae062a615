"""Nouns and their clusters, which lead to the verbs that take them."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, Response

import verbgraph
from verbgraph import NOUN_TYPES, NotFoundError, NounPage
from verbgraph.web.downloads import records_download
from verbgraph.web.rendering import Chosen, PageNumber, paged, render
from verbgraph.web.shown_corpus import ShownCorpus

router = APIRouter()

_PAGE_ROWS = 50


@router.get("/nouns")
@verbgraph.consistent
def nouns(request: Request, resource: Chosen = None) -> Response:
    resources = sorted(verbgraph.resources(), key=lambda each: -(each.tokens or 0))
    name = resource or next((each.name for each in resources), None)
    clusters = verbgraph.query("clusters", {"resource": name}).to_dicts() if name else []
    for each in clusters:
        each["slot"] = each["cluster"].rpartition("-")[0]
    return render(request, "nouns.html", within=name, resources=resources, clusters=clusters)


@router.get("/cluster")
@verbgraph.consistent
def cluster(
    request: Request,
    cluster: str,
    resource: Chosen = None,
    page: PageNumber = 1,
    format: str | None = None,
) -> Response:
    found = verbgraph.cluster(cluster, name=resource)
    if format is not None:
        return records_download(request, verbgraph.ClusterVerb, found.verbs, found.cluster)
    return render(
        request,
        "cluster.html",
        within=found.resource,
        corpus=ShownCorpus.of(found.resource),
        cluster=found,
        types=NOUN_TYPES,
        page=paged(len(found.verbs), _PAGE_ROWS, page),
    )


@router.get("/noun")
@verbgraph.consistent
def noun(request: Request, lemma: str, resource: Chosen = None) -> Response:
    resource = resource or verbgraph.noun(lemma).resource
    found, collocations = word_page(resource, lemma)
    return render(
        request,
        "noun.html",
        within=resource,
        corpus=ShownCorpus.of(resource),
        lemma=found.lemma if found else lemma.strip().lower(),
        noun=found,
        collocations=collocations,
        types=NOUN_TYPES,
    )


def word_page(resource: str, word: str) -> tuple[NounPage | None, list[dict[str, Any]]]:
    """Return a word as a clustered noun and as a collocate of verbs. It must be one of the two."""
    collocations = []
    with suppress(NotFoundError):
        collocations = verbgraph.query(
            "verbs-with", {"resource": resource, "word": word}
        ).to_dicts()
    try:
        return verbgraph.noun(word, name=resource), collocations
    except NotFoundError:
        if not collocations:
            raise
    return None, collocations
