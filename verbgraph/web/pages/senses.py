"""Renaming, merging and hiding a verb's senses."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

import verbgraph
from verbgraph import Sense
from verbgraph.web.failures import RefusedError

router = APIRouter()

SenseState = tuple[str, str, str | None, int, bool]


class SenseChange(BaseModel):
    resource: str
    action: str
    lemma: str
    senses: list[str]
    title: str | None = None
    note: Annotated[str | None, Field(max_length=2_000)] = None
    curator: Annotated[str | None, Field(max_length=200)] = None
    seen: list[SenseState] | None = None  # the senses as the page showed them


@router.post("/api/curate-sense")
def curate_sense(change: SenseChange) -> dict[str, str]:
    """A rebuild may give a number to another sense, so a change from an old page is refused."""
    if change.seen is not None:
        now = verbgraph.senses(change.lemma, name=change.resource, hidden=True)
        if change.seen != states_of(now):
            raise RefusedError(
                HTTPStatus.CONFLICT,
                "The senses have changed since this page was loaded, so nothing was saved.",
                "Look at them as they are now, and decide again.",
            )
    options = change.model_dump(include={"title", "note", "curator"})
    resource = verbgraph.curate_sense(
        change.resource, change.action, change.lemma, *change.senses, **options
    )
    return {"release": resource.release}


def states_of(senses: list[Sense]) -> list[SenseState]:
    return [(each.sense, each.headword, each.name, each.count, each.hidden) for each in senses]
