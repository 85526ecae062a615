"""Which triples a query can match, as far as its text tells.

A store that has those triples gives the same answer as one that has all. Wherever the text leaves
a doubt, the query is taken to need more. Oxigraph does not show its parse, so the query is cut
into tokens here, and read as a string with one sign for each token:

    N  a name or an IRI      V  a variable or a blank node      L  a literal
    a  rdf:type              K  a keyword, but S for SELECT     punctuation as it is
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from verbgraph.kg.schema import EDGE_TYPES, kinds
from verbgraph.kg.schema.rdf_terms import PREFIXES, class_of

TYPE = "rdf:type"
ANY = "*"

_IRI = r"""<[^<>"{}|^`\\\s?$'(]*>"""
_NAME = r"(?:[^\W\d_][\w.-]*+)?:[\w:%.-]*(?<!\.)"
_STRING = "|".join(
    rf"{mark}{{3}}(?:\\.|[^\\])*?{mark}{{3}}|{mark}(?:\\.|[^{mark}\\\n])*{mark}" for mark in "\"'"
)
_TOKEN = re.compile(
    rf"""\#[^\r\n]*
    |(?P<L>(?:{_STRING})(?:@[\w-]+|\^\^(?:{_IRI}|{_NAME}))?|\d*\.?\d+(?:[eE][+-]?\d+)?)
    |(?P<V>[?$]\w+|_:\w+|\[\s*\])
    |(?P<N>{_IRI}|{_NAME})
    |(?P<K>\w+)
    |(?P<doubtful><[^<>"{{}}|^`\s]+>|[^ -~\s]|\\)
    |(?P<punctuation>\S)""",
    re.VERBOSE,
)
_WORD_SIGNS = {"a": "a", "select": "S", "true": "L", "false": "L", "describe": "", "base": ""}

# A path that may be empty matches every node, and a negated one nearly every property.
_OPEN_PATH = re.compile(r"[Na][)+]*[*?]|![(^]*[Na)]")
_TYPE_OF_NAMED_CLASSES = re.compile(r"(?<!\^)a(?=N(?:,N)*+(?!,))")
_STEP, _OBJECT = r"[\^(]*[Na][)+]*", r"(?:[NVL]|\[[^\[\]]*\])"
_STATEMENT = re.compile(rf"{_STEP}(?:[/|]{_STEP})*{_OBJECT}(?:,{_OBJECT})*")
_ABOUT_ONE_SUBJECT = re.compile(rf"[NV\[]({_STATEMENT.pattern}(?:;{_STATEMENT.pattern})*)")


@dataclass(frozen=True)
class Needs:
    """Sets of triples, each as the class of their subject and their property or class.

    Either may be ANY. A class stands for the triples that give something that type.
    """

    pairs: frozenset[tuple[str, str]] = frozenset()

    def has(self, owner: str, term: str) -> bool:
        return not self.pairs.isdisjoint({(owner, term), (ANY, term), (ANY, ANY)})

    def covers(self, other: "Needs") -> bool:
        return all(self.has(*pair) for pair in other.pairs)

    def __or__(self, other: "Needs") -> "Needs":
        return Needs(self.pairs | other.pairs)


EVERYTHING = Needs(frozenset({(ANY, ANY)}))


def needs_of(query: str) -> Needs:
    signs, terms = _read(query)
    if signs is None or _OPEN_PATH.search(signs) or _has_variable_property(signs):
        return EVERYTHING
    for typing in _TYPE_OF_NAMED_CLASSES.finditer(signs):
        del terms[typing.start()]
    owners = dict(_owned_properties(signs, terms))
    return Needs(frozenset((owners.get(place, ANY), term) for place, term in terms.items()))


def _read(query: str) -> tuple[str | None, dict[int, str]]:
    """Return the signs, or None if in doubt, and the terms of our vocabularies by their place."""
    tokens = [token for token in _TOKEN.finditer(query) if token.lastgroup]
    prefixes = dict(PREFIXES)
    signs: list[str] = []
    terms = {}
    for place, token in enumerate(tokens):
        word, sign = token[0], token.lastgroup
        if sign == "K":
            sign = _WORD_SIGNS.get(word.lower(), sign)
            if word.lower() == "prefix" and len(declared := tokens[place + 1 : place + 3]) == 2:
                prefixes[declared[0][0].removesuffix(":")] = declared[1][0][1:-1]
        elif sign == "N":
            prefix, _, local = word.partition(":")
            iri = word[1:-1] if word[0] == "<" else prefixes.get(prefix, ".") + local
            # A relative IRI that climbs out of the base could be any term.
            sign = "" if iri.startswith(".") else sign
            if term := _prefixed(iri):
                terms[place] = term
                sign = "a" if term == TYPE else sign
        if sign in ("", "doubtful"):
            return None, {}
        if sign == "a":
            terms[place] = TYPE
        signs.append(word if sign == "punctuation" else str(sign))
    return "".join(signs), terms


def _prefixed(iri: str) -> str | None:
    for prefix, start in PREFIXES.items():
        if iri.startswith(start) and iri != start:
            return f"{prefix}:{iri.removeprefix(start)}"
    return None


def _has_variable_property(signs: str) -> bool:
    """Three variables in a row are a triple only between braces that hold no subquery."""
    holds_triples = [False]
    for before, sign, after in zip(f" {signs}", signs, f"{signs[1:]} ", strict=False):
        if sign in "{([":
            holds_triples.append(sign == "{" and after != "S")
        elif sign in "})]":
            holds_triples = holds_triples[:-1] or [False]
        elif sign == "V":
            follows_subject = holds_triples[-1] and before in "NV]" and after not in ".;,{}]K"
            if follows_subject or before in ";[":
                return True
    return False


def _owned_properties(signs: str, terms: dict[int, str]) -> Iterator[tuple[int, str]]:
    """Yield the place of each property whose subject has a named class, and that class.

    `?e a vg:Antonymy ; vg:from ?a` needs no other edge's `vg:from`. This is only for edges and
    the items of lists, since what is said of a node comes from many tables.
    """
    classes = {class_of(kind) for kind in EDGE_TYPES.values()}
    classes |= {class_of(part) for kind in kinds() for part in kind.parts}
    for run in _ABOUT_ONE_SUBJECT.finditer(signs):
        statements = list(_STATEMENT.finditer(signs, *run.span(1)))
        types = {terms.get(each.start() + 1, "") for each in statements if each[0][:2] == "aN"}
        if owner := min(types & classes, default=None):
            # Further steps of a path, and of a repeated one, start from other nodes.
            yield from ((each.start(), owner) for each in statements if re.match("N[^+]", each[0]))
