"""The ontology of the `vg:` terms and the SHACL shapes of an export, both made from the schema."""

import json
import re
from collections.abc import Iterable

from verbgraph.exports.rdf import collocations, timelines
from verbgraph.exports.rdf.model import is_lexical_relation
from verbgraph.exports.rdf.syntax import TURTLE_PREFIXES
from verbgraph.kg.schema import kinds
from verbgraph.kg.schema import rdf_terms as vg
from verbgraph.kg.schema.types import EdgeType, Kind, NodeType, Part, Property

_OWN_PROPERTIES = {
    vg.FROM: ("owl:ObjectProperty", "The node at which an edge starts."),
    vg.TO: ("owl:ObjectProperty", "The node at which an edge ends."),
    vg.MENTIONS: ("owl:ObjectProperty", "The event or time that a phrase names."),
    vg.POSITION: ("owl:DatatypeProperty", "An item's place in its list, from 1."),
    vg.FORMAT: ("owl:DatatypeProperty", "The version of the release format."),
    vg.ABOUT: ("owl:DatatypeProperty", "A release's settings, inputs and terms, as JSON."),
    vg.LEAVES_OUT: ("owl:DatatypeProperty", "A part of its release that this export lacks."),
    vg.SHA256: ("owl:DatatypeProperty", "The SHA-256 checksum of an input file."),
}
_SUPERCLASS = {"word": "ontolex:LexicalEntry", "concept": "skos:Concept", "thing": "owl:Thing"}


def ontology() -> str:
    terms = {name: _term(name, *what) for name, what in _OWN_PROPERTIES.items()}

    def declare(name: str, kind: str, meaning: str, *more: str) -> None:
        terms.setdefault(name, _term(name, kind, meaning, *more))

    def declare_values(properties: Iterable[Property]) -> None:
        for prop in properties:
            datatype = f"rdfs:range {vg.DATATYPES[prop.kind]}"
            declare(vg.term(prop.name), "owl:DatatypeProperty", prop.meaning, datatype)

    for kind in kinds():
        declare(
            vg.class_of(kind), "owl:Class", kind.meaning, f"rdfs:subClassOf {_superclass(kind)}"
        )
        declare_values(kind.properties)
        if isinstance(kind, NodeType):
            for value in kind.sublabels:
                meaning = f"Any {kind.name} whose kind is {value}."
                within = f"rdfs:subClassOf {vg.class_of(kind)}"
                declare(vg.sublabel_class(kind, value), "owl:Class", meaning, within)
        for part in kind.parts:
            declare(vg.class_of(part), "owl:Class", part.meaning)
            declare(
                vg.term(part.name),
                "owl:ObjectProperty",
                part.meaning,
                f"rdfs:range {vg.class_of(part)}",
            )
            declare_values(part.lists.values())
        if isinstance(kind, EdgeType) and (direct := vg.direct_property(kind)):
            classes = "owl:ObjectProperty" + (", owl:SymmetricProperty" if kind.symmetric else "")
            ends = (
                f"rdfs:domain {vg.class_of(kind.source)}",
                f"rdfs:range {vg.class_of(kind.target)}",
            )
            declare(direct, classes, kind.meaning, *ends)
            if is_lexical_relation(kind):
                declare(vg.term(f"{kind.name} category"), "owl:NamedIndividual", kind.meaning)
    header = _block("vg:", "a owl:Ontology", 'rdfs:label "The verbgraph ontology"@en')
    return TURTLE_PREFIXES + header + "".join(terms.values())


def shapes() -> str:
    found = {}
    for kind in kinds():
        rules = [_value(prop, prop.required) for prop in kind.properties]
        for part in kind.parts:
            rules.append(f"sh:path {vg.term(part.name)} ; sh:class {vg.class_of(part)}")
            items = [_value(item, True) for item in part.lists.values()]
            found[part.name] = _shape(part, [_one(vg.POSITION, "sh:datatype xsd:integer"), *items])
        if isinstance(kind, EdgeType):
            rules.append(_one(vg.FROM, f"sh:class {vg.class_of(kind.source)}"))
            rules.append(_one(vg.TO, f"sh:class {vg.class_of(kind.target)}"))
        elif kind.role == "word":
            rules.append(_one("ontolex:canonicalForm", "sh:class ontolex:Form"))
            rules.append(_one("ontolex:evokes", "sh:class skos:Concept"))
        found[kind.name] = _shape(kind, rules)
    return TURTLE_PREFIXES + "".join(found.values())


def _superclass(kind: NodeType | EdgeType) -> str:
    if standard := (timelines.SUPERCLASSES | collocations.SUPERCLASSES).get(kind.name):
        return standard
    if isinstance(kind, NodeType):
        return _SUPERCLASS[kind.role]
    return "vartrans:LexicalRelation" if is_lexical_relation(kind) else "owl:Thing"


def _term(name: str, kind: str, meaning: str, *more: str) -> str:
    label = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.removeprefix("vg:")).lower()
    definition = f"skos:definition {json.dumps(meaning, ensure_ascii=False)}@en"
    return _block(name, f"a {kind}", f'rdfs:label "{label}"@en', definition, *more)


def _shape(kind: Kind | Part, rules: list[str]) -> str:
    name = vg.class_of(kind)
    properties = (f"sh:property [ {rule} ]" for rule in rules)
    return _block(f"{name}Shape", "a sh:NodeShape", f"sh:targetClass {name}", *properties)


def _value(prop: Property, required: bool) -> str:
    return _one(vg.term(prop.name), f"sh:datatype {vg.DATATYPES[prop.kind]}", required)


def _one(path: str, constraint: str, required: bool = True) -> str:
    return f"sh:path {path} ; {constraint} ; {'sh:minCount 1 ; ' * required}sh:maxCount 1"


def _block(subject: str, *statements: str) -> str:
    return f"\n{subject} " + " ;\n    ".join(statements) + " .\n"
