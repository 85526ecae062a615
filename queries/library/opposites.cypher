// The opposites of a verb.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: $lemma OPPOSITE_OF verb
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[edge:OPPOSITE_OF]-(other)
USING INDEX SEEK verb:Verb(resource, lemma)
RETURN other.lemma AS verb, edge.confidence AS confidence
ORDER BY confidence DESC, verb
LIMIT $limit
