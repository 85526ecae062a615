"""Finding what a user meant by a lemma or a resource's name."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from kg.errors import InputError, NotFoundError
from kg.store.connection import Graph
from kg.store.releases import Published
from queries import LOOKUPS

_SUGGESTIONS = 5
_STROKED = str.maketrans("đłø", "dlo")  # Unicode does not take these apart
_DIGRAPHS = str.maketrans({"đ": "dj", "ä": "ae", "ö": "oe", "ü": "ue"})


def as_typed(text: str) -> str:
    """Spell typed text as the graph does: trimmed, NFC."""
    if text.encode(errors="ignore").decode() != text:
        raise InputError(f"{text!a} is not valid text.", "Set your terminal to UTF-8.")
    return unicodedata.normalize("NFC", text.strip())


def as_lemma(typed: str) -> str:
    """Spell a typed verb as a build does."""
    return as_typed(typed).lower()


def select_resources(published: Published, name: str | None) -> Published:
    """Return the resource of that name, or without a name all of them. Never return none."""
    if not published:
        raise NotFoundError(
            "The graph has no resource yet." if name is None else f"There is no resource '{name}'.",
            "Build one: `verbgraph build CORPUS --lang hr`, or try `verbgraph demo`.",
        )
    if name is None:
        return published
    if found := [resource for resource in published if resource["name"] == as_typed(name)]:
        return found
    names = ", ".join(resource["name"] for resource in published)
    raise NotFoundError(f"There is no resource '{name}'.", f"Use one of: {names}.")


def find_resource(published: Published, name: str) -> dict[str, Any]:
    return select_resources(published, name)[0]


def resource_names(published: Published, name: str | None) -> list[str]:
    """Name the resources to look in, the one with the most relations first."""
    found = sorted(select_resources(published, name), key=lambda resource: -resource["relations"])
    return [resource["name"] for resource in found]


def resolve_lemmas(
    graph: Graph, typed: Sequence[str], resources: Sequence[str]
) -> dict[str, list[str]]:
    """Map each resource that has all these verbs to its spellings of them. Never return none.

    A loaded lemma keeps its capitals, so a verb is looked for as typed and then in lower case.
    """
    choices = [(as_typed(verb), as_lemma(verb)) for verb in typed]
    wanted = [spelling for choice in choices for spelling in choice]
    rows = graph.read(LOOKUPS["verbs-named"].text, lemmas=wanted) if typed else []
    present = {(row["resource"], row["lemma"]) for row in rows}
    found = {
        name: [next((s for s in choice if (name, s) in present), "") for choice in choices]
        for name in resources
    }
    if complete := {name: lemmas for name, lemmas in found.items() if all(lemmas)}:
        return complete
    # Speak of the resources that come closest.
    fewest = min(lemmas.count("") for lemmas in found.values())
    closest = [name for name, lemmas in found.items() if lemmas.count("") == fewest]
    missing = found[closest[0]].index("")
    lacking = [name for name in closest if not found[name][missing]]
    (known,) = graph.read(LOOKUPS["verb-list"].text, resources=lacking)
    raise unknown_verb(choices[missing][0], lacking, known["lemmas"])


def unknown_verb(lemma: str, resources: Sequence[str], known: Sequence[str]) -> NotFoundError:
    spellings: dict[str, list[str]] = {}
    for verb in known:
        spellings.setdefault(bare(verb), []).append(verb)
    suggested = [verb for near in nearest(lemma, spellings) for verb in spellings[near]]
    del suggested[_SUGGESTIONS:]
    return NotFoundError(
        f"'{lemma}' is not a verb of {', '.join(resources)}.",
        f"Did you mean: {', '.join(suggested)}?"
        if suggested
        else "Give the infinitive. Modal verbs are left out, and so are verbs rarer than the "
        "build's --min-verb-frequency.",
    )


def nearest(typed: str, spellings: Iterable[str]) -> list[str]:
    """Return the few `bare` spellings that a mistyped word is closest to, the closest first."""
    return difflib.get_close_matches(bare(typed), spellings, _SUGGESTIONS, cutoff=0.65)


def bare(word: str) -> str:
    """Drop capitals, and the diacritics that keyboards often lack: Đače is dace, Maß is mass."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.casefold().translate(_STROKED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spelled_out(word: str) -> str:
    """Like `bare`, but with two letters where that is the custom: đ is dj, ü is ue."""
    return bare(word.lower().translate(_DIGRAPHS))
