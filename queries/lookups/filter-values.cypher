// The patterns that a resource's candidates have, and the rules that dropped some.
//
// $resource: the resource.
MATCH (a:Verb:Verbgraph {resource: $resource})-[candidate:CANDIDATE]->()
USING INDEX SEEK a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL
UNWIND coalesce(candidate.patterns, []) + [null] AS pattern
RETURN collect(DISTINCT pattern) AS pattern,
  collect(DISTINCT CASE WHEN candidate.dropped THEN candidate.rule END) AS rule
