// The candidates that each rule dropped, in alphabetical order.
//
// $resource: the resource.
// $rule = "": keep the rules whose name starts so, such as 1 or curator.
// $limit = 100: the most rows.
MATCH (a:Verb:Verbgraph {resource: $resource})
USING INDEX a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL
WITH a ORDER BY a.lemma
MATCH (a)-[candidate:CANDIDATE]->(b)
WHERE candidate.dropped AND candidate.rule STARTS WITH $rule
RETURN a.lemma AS verb1, candidate.relation AS relation, b.lemma AS verb2,
  candidate.confidence AS confidence, candidate.rule AS rule
ORDER BY verb1, verb2, relation
LIMIT $limit
