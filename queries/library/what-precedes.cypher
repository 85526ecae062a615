// What tends to happen before a verb's event.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: verb HAPPENS_BEFORE $lemma
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})<-[edge:HAPPENS_BEFORE]-(other)
USING INDEX SEEK verb:Verb(resource, lemma)
RETURN other.lemma AS verb, edge.confidence AS confidence
ORDER BY confidence DESC, verb
LIMIT $limit
