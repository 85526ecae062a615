"""The RDF terms of the schema's types. Writing and reading both go by these."""

import re

from verbgraph.kg.schema.types import EdgeType, Kind, NodeType, Part

PREFIXES = {
    "vg": "urn:verbgraph:ontology#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "sh": "http://www.w3.org/ns/shacl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "vartrans": "http://www.w3.org/ns/lemon/vartrans#",
    "frac": "http://www.w3.org/ns/lemon/frac#",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "time": "http://www.w3.org/2006/time#",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "prov": "http://www.w3.org/ns/prov#",
    "dct": "http://purl.org/dc/terms/",
    "dcmitype": "http://purl.org/dc/dcmitype/",
    "dcat": "http://www.w3.org/ns/dcat#",
    "void": "http://rdfs.org/ns/void#",
}
# Scores are decimals because rdflib rounds a double to seven digits when it writes Turtle.
DATATYPES = {str: "xsd:string", int: "xsd:integer", float: "xsd:decimal", bool: "xsd:boolean"}

FROM, TO, POSITION = "vg:from", "vg:to", "vg:position"
ABOUT, FORMAT, SHA256 = "vg:about", "vg:format", "vg:sha256"
MENTIONS, LEAVES_OUT = "vg:mentions", "vg:leavesOut"


def term(name: str) -> str:
    """`happens before` and `happens-before` are both `vg:happensBefore`."""
    first, *rest = re.split(r"[ _-]", name)
    return f"vg:{first}{''.join(map(str.capitalize, rest))}"


def class_of(kind: Kind | Part) -> str:
    name = term(kind.name).removeprefix("vg:")
    return f"vg:{name[0].upper()}{name[1:]}"


def sublabel_class(kind: NodeType, value: str) -> str:
    return f"vg:{kind.sublabels[value]}"


def direct_property(kind: EdgeType) -> str | None:
    return term(kind.forward) if kind.forward else None


def full(name: str) -> str:
    prefix, _, local = name.partition(":")
    return PREFIXES[prefix] + local
