// The scales of three verbs, from weak to strong, that hold a verb.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: weak WEAKER_THAN middle
// edge: middle WEAKER_THAN strong
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})
USING INDEX SEEK verb:Verb(resource, lemma)
CALL (verb) {
  MATCH (verb)-[:WEAKER_THAN]->(b)-[:WEAKER_THAN]->(c) RETURN verb AS a, b, c
  UNION
  MATCH (a)-[:WEAKER_THAN]->(verb)-[:WEAKER_THAN]->(c) RETURN a, verb AS b, c
  UNION
  MATCH (a)-[:WEAKER_THAN]->(b)-[:WEAKER_THAN]->(verb) RETURN a, b, verb AS c
}
WITH a, b, c WHERE a <> c
RETURN a.lemma AS weak, b.lemma AS middle, c.lemma AS strong
ORDER BY weak, middle, strong
LIMIT $limit
