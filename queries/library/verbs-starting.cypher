// The verbs that start with some letters, such as a prefix.
//
// $resource: the resource.
// $prefix (prefix): the letters.
// $limit = 100: the most rows.
MATCH (verb:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK verb:Verb(resource, lemma)
WHERE verb.lemma STARTS WITH $prefix
RETURN verb.lemma AS verb
ORDER BY verb
LIMIT $limit
