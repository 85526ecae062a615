// A shortest path between two verbs, over any relations, a row for each edge.
//
// $resource: the resource.
// $lemma1 (verb): one verb.
// $lemma2 (verb): the other.
// edge: verb1 type verb2
MATCH (a:Verb:Verbgraph {resource: $resource, lemma: $lemma1})
USING INDEX SEEK a:Verb(resource, lemma)
MATCH (b:Verb:Verbgraph {resource: $resource, lemma: $lemma2})
USING INDEX SEEK b:Verb(resource, lemma)
WHERE a <> b
MATCH path = shortestPath((a)-[:ANY_RELATION*]-(b))
UNWIND relationships(path) AS edge
RETURN startNode(edge).lemma AS verb1, type(edge) AS type, endNode(edge).lemma AS verb2,
  edge.confidence AS confidence
