// The pairs that a pattern matched, in alphabetical order.
//
// $resource: the resource.
// $pattern (pattern): a pattern as `why` prints it, such as X ili Y.
// $limit = 100: the most rows.
// edge: verb1 relation verb2 dropped
MATCH (a:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL AND (a.patterns IS NULL OR $pattern IN a.patterns)
WITH a ORDER BY a.lemma
MATCH (a)-[candidate:CANDIDATE]->(b)
WHERE $pattern IN candidate.patterns
RETURN a.lemma AS verb1, b.lemma AS verb2, candidate.relation AS relation, candidate.dropped AS dropped
ORDER BY verb1, verb2, relation
LIMIT $limit
