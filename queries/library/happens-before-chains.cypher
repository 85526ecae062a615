// The chains of three events that start with a verb, the one with the best weakest link first.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: first HAPPENS_BEFORE second
// edge: second HAPPENS_BEFORE third
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[one:HAPPENS_BEFORE]->(b)-[two:HAPPENS_BEFORE]->(c)
USING INDEX SEEK verb:Verb(resource, lemma)
WHERE c <> verb
RETURN verb.lemma AS first, b.lemma AS second, c.lemma AS third,
  CASE WHEN one.confidence < two.confidence THEN one.confidence ELSE two.confidence END AS confidence
ORDER BY confidence DESC, second, third
LIMIT $limit
