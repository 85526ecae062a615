"""Finding what a user meant by a lemma or a resource's name."""

import difflib
import unicodedata
from collections.abc import Sequence
from typing import Any

from kg.errors import NotFoundError
from kg.store.releases import Published

_SUGGESTIONS = 5


def as_lemma(typed: str) -> str:
    """Spell a typed verb as the graph does: lower case, NFC."""
    return unicodedata.normalize("NFC", typed.strip().lower())


def select_resources(published: Published, name: str | None) -> Published:
    """Return the resource of that name, or without a name all of them. Never return none."""
    if not published:
        raise NotFoundError(
            "The graph has no resource yet." if name is None else f"There is no resource '{name}'.",
            "Build one: `verbgraph build CORPUS --lang hr`, or try `verbgraph demo`.",
        )
    if name is None:
        return published
    if found := [r for r in published if r["name"] == unicodedata.normalize("NFC", name)]:
        return found
    names = ", ".join(resource["name"] for resource in published)
    raise NotFoundError(f"There is no resource '{name}'.", f"Use one of: {names}.")


def find_resource(published: Published, name: str) -> dict[str, Any]:
    return select_resources(published, name)[0]


def unknown_verb(lemma: str, resources: Sequence[str], known: Sequence[str]) -> NotFoundError:
    spellings: dict[str, list[str]] = {}
    for verb in known:
        spellings.setdefault(_bare(verb), []).append(verb)
    near = difflib.get_close_matches(_bare(lemma), spellings, _SUGGESTIONS, cutoff=0.65)
    suggested = [verb for bare in near for verb in spellings[bare]][:_SUGGESTIONS]
    return NotFoundError(
        f"'{lemma}' is not a verb of {', '.join(resources)}.",
        f"Did you mean: {', '.join(suggested)}?"
        if suggested
        else "Give the infinitive. Modal verbs are left out, and so are verbs rarer than the "
        "build's --min-verb-frequency.",
    )


def _bare(word: str) -> str:
    """Drop diacritics, which keyboards often lack."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
