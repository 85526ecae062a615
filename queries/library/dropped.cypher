// The candidates that each rule dropped, in alphabetical order.
//
// $resource: the resource.
// $rule (rule) = "": keep the rules whose name starts so, such as 1 or curator.
// $limit = 100: the most rows.
// edge: verb1 relation verb2 dropped
MATCH (a:Verb:Verbgraph {resource: $resource})-[candidate:CANDIDATE {dropped: true}]->(b)
USING INDEX SEEK candidate:CANDIDATE(dropped)
WHERE candidate.rule STARTS WITH $rule
RETURN a.lemma AS verb1, candidate.relation AS relation, b.lemma AS verb2,
  candidate.confidence AS confidence, candidate.rule AS rule
ORDER BY verb1, verb2, relation
LIMIT $limit
