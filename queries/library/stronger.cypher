// The verbs that are stronger than a verb.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: $lemma WEAKER_THAN verb
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[edge:WEAKER_THAN]->(other)
USING INDEX SEEK verb:Verb(resource, lemma)
RETURN other.lemma AS verb, edge.confidence AS confidence
ORDER BY confidence DESC, verb
LIMIT $limit
