"""The cards that show an edge's evidence. The verb, pair and review pages share them."""

from collections.abc import Iterator

from markupsafe import Markup

import verbgraph
from verbgraph import Decision, Edge
from verbgraph.web.marks import pieces
from verbgraph.web.rendering import TEMPLATES


def edge_card(edge: Edge, lang: str, leading: str | None = None) -> Markup:
    """With `leading`, the card has buttons, and a symmetric relation reads from that verb."""

    def marked(text: str, index: int) -> Iterator[tuple[str, str | None]]:
        places = verbgraph.find_verbs(text, edge.verb1, edge.verb2, lang)
        verbs = list(zip(("verb1", "verb2"), places, strict=True))
        if edge.basis == "supported":  # it has a sentence for each verb, in their order
            verbs = verbs[index : index + 1]
        return pieces(text, ((*span, verb) for verb, spans in verbs for span in spans))

    template = TEMPLATES.get_template("edge.html")
    rule = verbgraph.rule_summary(edge.rule)
    return Markup(template.render(edge=edge, leading=leading, marked=marked, rule=rule))


def pair_cards(resource: str, verb1: str, verb2: str, relation: str | None) -> Markup:
    """Return the cards of a pair's edges, those of `relation` first."""
    edges = verbgraph.why(verb1, verb2, name=resource)
    edges.sort(key=lambda edge: edge.relation != relation)
    languages = {each.name: each.lang for each in verbgraph.resources()}
    cards = [edge_card(edge, languages[edge.resource], verb1) for edge in edges]
    # A rejected edge that a rule had inferred leaves no candidate, yet it must be undoable.
    shown = {_key(edge) for edge in edges if edge.curation}
    unseen = [
        decision
        for decision in verbgraph.verb_decisions(resource, verb1)
        if {decision.verb1, decision.verb2} == {verb1, verb2} and _key(decision) not in shown
    ]
    values = {"resource": resource, "leading": verb1, "cards": cards, "decisions": unseen}
    return Markup(TEMPLATES.get_template("cards.html").render(values))


def _key(edge: Edge | Decision) -> tuple[str, str, str]:
    return edge.verb1, edge.relation, edge.verb2
