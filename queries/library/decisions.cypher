// What curators decided, in alphabetical order.
//
// $resource: the resource.
// $limit = 100: the most rows.
// edge: verb1 relation verb2 decision
MATCH (a:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL
WITH a ORDER BY a.lemma
MATCH (a)-[decision:DECISION]->(b)
RETURN a.lemma AS verb1, decision.relation AS relation, b.lemma AS verb2,
  decision.verdict AS decision, decision.note AS note
ORDER BY verb1, verb2, relation
LIMIT $limit
