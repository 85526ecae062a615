"""Finding the verb that a user meant by a typed lemma."""

import difflib
from collections.abc import Iterable, Sequence

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.base.text import as_lemma, as_typed, bare
from verbgraph.kg.store.connection import Graph
from verbgraph.queries import LOOKUPS

_SUGGESTIONS = 5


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
        "build's `min_verb_frequency=`.",
    )


def nearest(typed: str, spellings: Iterable[str]) -> list[str]:
    """Return the few `bare` spellings that a mistyped word is closest to, the closest first."""
    return difflib.get_close_matches(bare(typed), spellings, _SUGGESTIONS, cutoff=0.65)
