// The most frequent verbs.
//
// $resource: the resource.
// $limit = 100: the most rows.
MATCH (verb:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK verb:Verb(resource, lemma)
WHERE verb.lemma IS NOT NULL AND verb.frequency IS NOT NULL
RETURN verb.lemma AS verb, verb.frequency AS frequency
ORDER BY frequency DESC, verb
LIMIT $limit
