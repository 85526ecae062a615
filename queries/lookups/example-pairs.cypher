// Frequent verbs, each with its best neighbour, to fill in the examples. Evidence comes first.
//
// $resource: the resource.
// $types: the edge types that may link them.
MATCH (a:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL
WITH a ORDER BY coalesce(a.frequency, 0) DESC, a.lemma
CALL (a) {
  MATCH (a)-[edge]-(b:Verb)
  WHERE type(edge) IN $types
  RETURN b, edge.patterns[0] AS pattern
  ORDER BY pattern IS NULL, edge.confidence DESC, b.lemma
  LIMIT 1
}
RETURN a.lemma AS lemma1, b.lemma AS lemma2, pattern
LIMIT 20
