"""A verb and its nearest verbs as a small SVG picture."""

import math
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from verbgraph.kg.schema.verbs import INFERRED, RELATIONS

_MOST_SPOKES = 12
_RADIUS_X, _RADIUS_Y = 250, 140


class Spoke(NamedTuple):
    other: str
    relation: str
    is_outgoing: bool
    basis: str | None


def verb_graph(lemma: str, spokes: Iterable[Spoke]) -> str:
    """Draw the first spokes, preferring those that the corpus backs. The others are dashed."""
    chosen = sorted(spokes, key=lambda spoke: spoke.basis == INFERRED)[:_MOST_SPOKES]
    if not chosen:
        return ""
    chosen.sort(key=lambda spoke: (list(RELATIONS).index(spoke.relation), spoke.is_outgoing))
    drawn = (_spoke(spoke, 2 * math.pi * place / len(chosen)) for place, spoke in enumerate(chosen))
    has_guesses = any(spoke.basis == INFERRED for spoke in chosen)
    legend = _text(0, 200, "dashed: inferred by the model, not found in the corpus", 11)
    # It has a background of its own, so that it can be read in a dark notebook too.
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-340 -180 680 390" width="680" '
        'role="img" text-anchor="middle" font-family="sans-serif" fill="#1f2329" '
        'style="max-width:100%;background:#fff">'
        f"<title>The relations of {escape(lemma)}</title>{''.join(drawn)}"
        f"{_text(0, 7, lemma, 22)}{legend * has_guesses}</svg>"
    )


def _spoke(spoke: Spoke, angle: float) -> str:
    relation = RELATIONS[spoke.relation]
    colour = relation.colours[0]
    x, y = _RADIUS_X * math.cos(angle), _RADIUS_Y * math.sin(angle)
    dashes = ' stroke-dasharray="5 4"' * (spoke.basis == INFERRED)
    reading = relation.forward if spoke.is_outgoing else relation.backward
    return (
        f'<path d="M{0.2 * x:.0f} {0.2 * y:.0f}L{0.8 * x:.0f} {0.8 * y:.0f}" '
        f'stroke="{colour}" stroke-width="2"{dashes}/>'
        f'<g fill="{colour}">{_text(x, y - 6, reading, 11)}</g>{_text(x, y + 11, spoke.other, 15)}'
    )


def _text(x: float, y: float, text: str, size: int) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}">{escape(text)}</text>'
