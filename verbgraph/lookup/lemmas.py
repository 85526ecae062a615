"""Finding the verb that a user meant by a typed lemma."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_lemma, as_typed, bare
from verbgraph.kg.lang import languages, load_pack
from verbgraph.kg.schema.words import INVENTED, MERGED, RARE, STOP
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.queries import LOOKUPS
from verbgraph.release.reading import read_whole

_SUGGESTIONS = 5
# For each reason that a lemma is unlisted: what to say of it, and the remedy.
_UNLISTED = {
    STOP: (
        "is a stop verb, which {resource} leaves out with the other auxiliaries and modals",
        "To list it, build with a copy of the pack that lacks it in `stop_verbs`.",
    ),
    RARE: (
        "is too rare for {resource}, whose corpus has it {frequency:,} time(s)",
        "To list it, build with `min_verb_frequency={frequency}`.",
    ),
    INVENTED: (
        "was taken for a lemmatiser's invention, and left out of {resource}",
        "To keep every lemma as it is, build with `trust_lemmas=True`.",
    ),
    MERGED: (
        "was taken for a wrong lemma of '{real}', and merged with it in {resource}",
        "Give '{real}'. To keep every lemma as it is, build with `trust_lemmas=True`.",
    ),
}


def resolve_lemmas(
    graph: Graph, typed: Sequence[str], resources: Sequence[str], reporter: Reporter = SILENT
) -> dict[str, list[str]]:
    """Map each resource that has all these verbs to its spellings of them, or else raise.

    A loaded lemma keeps its capitals, so a verb is looked for as typed and then in lower case.
    Where no resource lists the verbs, a lemma that a build merged leads to its real verb.
    """
    choices = {name: [[as_typed(verb), as_lemma(verb)] for verb in typed] for name in resources}
    if complete := _complete(_listed_spellings(graph, choices)):
        return complete

    unlisted = _unlisted(graph, map(as_lemma, typed))
    for name, verbs in choices.items():
        for spellings in verbs:
            spellings.append(unlisted.get((name, spellings[1]), {}).get("real") or spellings[1])
    found = _listed_spellings(graph, choices)
    if complete := _complete(found):
        for name, lemmas in complete.items():
            for (given, lower, _), lemma in zip(choices[name], lemmas, strict=True):
                if lemma not in (given, lower):
                    reporter.note(unlisted_verb(name, unlisted[name, lower]).cause)
        return complete

    # Speak of the resources that come closest.
    fewest = min(lemmas.count("") for lemmas in found.values())
    closest = [name for name, lemmas in found.items() if lemmas.count("") == fewest]
    missing = found[closest[0]].index("")
    lacking = [name for name in closest if not found[name][missing]]
    meant = [(name, choices[name][missing][-1]) for name in lacking]
    unlisted = _unlisted(graph, (lemma for _, lemma in meant))
    for name, lemma in meant:
        if (name, lemma) in unlisted:
            raise unlisted_verb(name, unlisted[name, lemma])
    (known,) = graph.read(LOOKUPS["verb-list"].text, resources=lacking)
    respelled = _respelled(as_lemma(typed[missing]), known["lemmas"])
    if respelled and respelled not in typed:
        reporter.note(f"'{as_typed(typed[missing])}' is listed as '{respelled}'.")
        retyped = [*typed[:missing], respelled, *typed[missing + 1 :]]
        return resolve_lemmas(graph, retyped, resources, reporter)
    raise unknown_verb(as_typed(typed[missing]), lacking, known["lemmas"])


def _respelled(lemma: str, known: Sequence[str]) -> str | None:
    """Find a verb that was typed in the other script or pronunciation of a pack's language."""
    spellings = [pack.spelling for pack in map(load_pack, languages()) if pack.spelling.letters]
    same = (
        verb for s in spellings for verb in known if s.common_form(verb) == s.common_form(lemma)
    )
    return next(same, None)


def _listed_spellings(graph: Graph, choices: dict[str, list[list[str]]]) -> dict[str, list[str]]:
    """Take the first spelling of each verb that each resource lists, or an empty string."""
    wanted = sorted({one for verbs in choices.values() for spellings in verbs for one in spellings})
    rows = graph.read(LOOKUPS["verbs-named"].text, lemmas=wanted) if wanted else []
    listed = {(row["resource"], row["lemma"]) for row in rows}
    return {
        name: [next((s for s in spellings if (name, s) in listed), "") for spellings in verbs]
        for name, verbs in choices.items()
    }


def _complete(found: dict[str, list[str]]) -> dict[str, list[str]]:
    return {name: lemmas for name, lemmas in found.items() if all(lemmas)}


def _unlisted(graph: Graph, lemmas: Iterable[str]) -> dict[tuple[str, str], dict[str, Any]]:
    rows = graph.read(LOOKUPS["unlisted-verbs"].text, lemmas=list(lemmas))
    return {(row["resource"], row["lemma"]): row for row in rows}


def unlisted_notes(typed: str, name: str | None) -> list[tuple[str, str, str | None]]:
    """Return each resource that says why it lacks a verb, that reason, and the real verb if any."""
    with connect() as graph:
        found = read_whole(graph, lambda _: _unlisted(graph, [as_lemma(typed)]))
    return [
        (resource, unlisted_verb(resource, word).cause, word["real"])
        for (resource, _), word in sorted(found.items())
        if name in (None, resource)
    ]


def unlisted_verb(resource: str, word: Mapping[str, Any]) -> NotFoundError:
    """Say why a resource does not list a lemma, from its row of the unlisted verbs."""
    facts = {**word, "resource": resource, "frequency": word["frequency"] or 0}
    cause, remedy = _UNLISTED.get(word["reason"], _UNLISTED[INVENTED])
    return NotFoundError(f"'{word['lemma']}' {cause.format_map(facts)}.", remedy.format_map(facts))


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
