"""A verb's counterparts in another language, with both sketches side by side."""

from fastapi import APIRouter, Request, Response

import verbgraph
from verbgraph import NotFoundError, Sketch
from verbgraph.lookup.counterparts import linkable_resources
from verbgraph.web.downloads import records_download
from verbgraph.web.pages.usage import top_of_each_slot
from verbgraph.web.rendering import Chosen, render
from verbgraph.web.shown_corpus import ShownCorpus

router = APIRouter()


@router.get("/counterparts")
@verbgraph.consistent
def counterparts(
    request: Request,
    lemma: str,
    resource: str,
    other: Chosen = None,
    beside: Chosen = None,
    format: str | None = None,
) -> Response:
    """`beside` is the counterpart whose sketch is shown, by default the best."""
    other = other or next(iter(linkable_resources(resource)), None)
    if other is None:
        raise NotFoundError(
            f"No resource can be linked to {resource}.",
            "Counterparts need resources in two languages that the multilingual encoder knows.",
        )
    found = verbgraph.counterparts(lemma, resource, other)
    if format is not None:
        return records_download(request, verbgraph.Counterpart, found, f"{lemma}-counterparts")
    lemma, beside = found[0].headword, beside or found[0].counterpart
    corpus = ShownCorpus.of(resource)
    sides = [(corpus, lemma), (ShownCorpus.of(other), beside)]
    sketches = [_sketch(side, verb) for side, verb in sides]
    return render(
        request,
        "counterparts.html",
        corpus=corpus,
        lemma=lemma,
        other=other,
        found=found,
        basis=verbgraph.COUNTERPART_BASIS,
        sides=[
            (*side, top_of_each_slot(sketch) if sketch else {})
            for side, sketch in zip(sides, sketches, strict=True)
        ],
    )


def _sketch(corpus: ShownCorpus, verb: str) -> Sketch | None:
    try:
        return verbgraph.sketch(verb, name=corpus.resource)
    except NotFoundError:
        if corpus.lacking:
            return None
        raise
