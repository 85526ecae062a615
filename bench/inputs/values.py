"""What to ask a resource about: its busiest verb, its surest pair, its longest document."""

import verbgraph
from verbgraph.kg.store.connection import connect

_OWN = "{resource: $name}"
_CHOICES = (
    f"MATCH (v:Verb {_OWN}) RETURN v.lemma AS lemma, left(v.lemma, 2) AS prefix "
    "ORDER BY COUNT { (v)-[:CANDIDATE]-() } DESC, lemma",
    f"MATCH (a:Verb {_OWN})-[r:OPPOSITE_OF]->(b) WHERE r.patterns IS NOT NULL "
    "RETURN a.lemma AS lemma1, b.lemma AS lemma2, r.patterns[0] AS pattern "
    "ORDER BY r.confidence DESC, lemma1, lemma2",
    f"MATCH (c:NounCluster {_OWN}) RETURN c.name AS cluster ORDER BY c.size DESC, cluster",
    f"MATCH (n:Noun {_OWN}) RETURN n.lemma AS noun ORDER BY n.frequency DESC, noun",
    f"MATCH (c:AspectClass {_OWN}) RETURN c.name AS aspect ORDER BY aspect",
    f"MATCH (d:Document {_OWN}) RETURN d.id AS document "
    "ORDER BY COUNT { (d)<--()<--() } DESC, document",
)


def values_for(resource):
    """Return a value for each parameter that the resource has something for."""
    with connect() as graph:
        rows = [graph.read(f"{choice} LIMIT 1", name=resource.name) for choice in _CHOICES]
    return {"resource": resource.name} | {k: v for row in rows if row for k, v in row[0].items()}


def usage_values(resource, foreign):
    """Add what is slowest to show of a corpus: its commonest verbs, and its largest parts."""
    name = resource.name
    parts = sorted(verbgraph.parts(name), key=lambda part: -part.tokens)
    commonest, second = (hit.lemma for hit in verbgraph.search("", name=name, limit=2))
    # A corpus of one part is compared with that part.
    part1, part2, *_ = *(f"{name}:{part.name}" for part in parts), name
    found = {"commonest": commonest, "second": second, "part1": part1, "part2": part2}
    return values_for(resource) | found | {"foreign": foreign.name}


def calls(queries, values):
    """Return the parameters of each named query that these values and its defaults can fill."""
    filled = {
        name: {p.name: values.get(p.name, p.default) for p in query.parameters}
        for name, query in queries.items()
    }
    return {name: given for name, given in filled.items() if None not in given.values()}
