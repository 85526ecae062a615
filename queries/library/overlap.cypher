// The relations that two resources share, in alphabetical order.
//
// $resource: the resource.
// $other (resource): the second resource.
// $limit = 100: the most rows.
// edge: verb1 type verb2
MATCH (a:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL
WITH a ORDER BY a.lemma
CALL (a) {
  MATCH (twin:Verb:Verbgraph {resource: $other, lemma: a.lemma})
  USING INDEX SEEK twin:Verb(resource, lemma)
  MATCH (twin)-[theirs:ANY_RELATION]->(d)
  WITH collect(d.lemma) AS lemmas, collect([type(theirs), d.lemma]) AS edges
  WHERE size(edges) > 0
  MATCH (a)-[ours:ANY_RELATION]->(b)
  WHERE b.lemma IN lemmas AND [type(ours), b.lemma] IN edges
  RETURN type(ours) AS type, b
}
RETURN a.lemma AS verb1, type, b.lemma AS verb2
ORDER BY verb1, type, verb2
LIMIT $limit
