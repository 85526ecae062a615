// The pairs in which each verb happens before the other, in alphabetical order.
//
// $resource: the resource.
// $limit = 100: the most rows.
// edge: verb1 HAPPENS_BEFORE verb2
// edge: verb2 HAPPENS_BEFORE verb1
MATCH (a:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL
WITH a ORDER BY a.lemma
WITH a, [(a)-[:HAPPENS_BEFORE]->(b) | b] AS later
MATCH (a)<-[:HAPPENS_BEFORE]-(b)
WHERE b IN later
WITH a, b WHERE a.lemma < b.lemma
RETURN a.lemma AS verb1, b.lemma AS verb2
ORDER BY verb1, verb2
LIMIT $limit
