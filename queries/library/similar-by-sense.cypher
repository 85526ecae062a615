// The verbs that are similar to each sense of a verb, and what that rests on.
//
// $resource: the resource.
// $lemma (verb): the verb.
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[:HAS_SENSE]->(sense)
USING INDEX SEEK verb:Verb(resource, lemma)
MATCH (sense)-[edge:HAS_SIMILAR]->()
RETURN sense.number AS sense, sense.headword AS headword, edge.headword AS similar,
  edge.score AS score, edge.basis AS basis, edge.shared AS shared
ORDER BY sense, score DESC, similar
