"""The SPARQL 1.1 Service Description: a service for each resource."""

from urllib.parse import quote

import pyoxigraph as ox

from verbgraph.kg.schema.rdf_terms import PREFIXES
from verbgraph.kg.sparql.formats import GRAPH_TYPES
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.resources import resource_names
from verbgraph.querying.sparql import graph_iri
from verbgraph.release.reading import read_whole

DESCRIPTION_TYPES = tuple(GRAPH_TYPES)
_PREFIXES = {
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "formats": "http://www.w3.org/ns/formats/",
    **{name: PREFIXES[name] for name in ("dct", "owl")},
}
_SERVICE = """
    <{address}> a sd:Service ; sd:endpoint <{address}> ; sd:supportedLanguage sd:SPARQL11Query ;
        sd:resultFormat formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML,
            formats:SPARQL_Results_CSV, formats:SPARQL_Results_TSV,
            formats:Turtle, formats:N-Triples, formats:RDF_XML, formats:JSON-LD .
"""
_DATASET = """
    <{address}> sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph <{graph}> ] .
    <{graph}> a sd:Graph ; dct:identifier {name} ; owl:versionInfo {release} .
"""


def service_description(address: str, name: str | None, media_type: str) -> bytes:
    """Describe the service of resource `name`, or the plain one at `address` and all the others."""
    with connect() as graph:
        now = read_whole(graph, lambda now: now)
    resources = {resource.name: resource for resource in now}
    names = resource_names(now, name) if now or name else []
    services = {f"{address}/{quote(each)}": resources[each] for each in names}
    turtle = [f"PREFIX {prefix}: <{iri}>" for prefix, iri in _PREFIXES.items()]
    if name is None:
        services = {address: resources[names[0]], **services} if names else {}
    turtle += [_SERVICE.format(address=each) for each in services or [address]]
    turtle += [
        _DATASET.format(
            address=each,
            graph=graph_iri(resource.name),
            name=ox.Literal(resource.name),
            release=ox.Literal(resource.release),
        )
        for each, resource in services.items()
    ]
    triples = ox.parse("\n".join(turtle), ox.RdfFormat.TURTLE)
    syntax = getattr(ox.RdfFormat, GRAPH_TYPES[media_type])
    return ox.serialize(triples, format=syntax, prefixes=_PREFIXES) or b""
