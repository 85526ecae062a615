// The verbs that are similar to both of two verbs.
//
// $resource: the resource.
// $lemma1 (verb): one verb.
// $lemma2 (verb): the other.
// $limit = 100: the most rows.
// edge: $lemma1 SIMILAR_TO verb
// edge: $lemma2 SIMILAR_TO verb
MATCH (a:Verb:Verbgraph {resource: $resource, lemma: $lemma1})-[:SIMILAR_TO]-(shared)
USING INDEX SEEK a:Verb(resource, lemma)
MATCH (shared)-[:SIMILAR_TO]-(b:Verb:Verbgraph {resource: $resource, lemma: $lemma2})
USING INDEX SEEK b:Verb(resource, lemma)
RETURN shared.lemma AS verb
ORDER BY verb
LIMIT $limit
