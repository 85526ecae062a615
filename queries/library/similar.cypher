// The verbs that are similar to a verb.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: $lemma SIMILAR_TO verb
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[edge:SIMILAR_TO]-(other)
USING INDEX SEEK verb:Verb(resource, lemma)
RETURN other.lemma AS verb, edge.confidence AS confidence
ORDER BY confidence DESC, verb
LIMIT $limit
