// The opposites of the verbs that are similar to a verb.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: $lemma SIMILAR_TO synonym
// edge: synonym OPPOSITE_OF antonym
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[:SIMILAR_TO]-(synonym)-[:OPPOSITE_OF]-(antonym)
USING INDEX SEEK verb:Verb(resource, lemma)
RETURN antonym.lemma AS antonym, synonym.lemma AS synonym
ORDER BY antonym, synonym
LIMIT $limit
