// The lowest and the highest confidence of a resource's candidates.
//
// $resource: the resource.
MATCH (a:Verb:Verbgraph {resource: $resource})-[candidate:CANDIDATE]->()
USING INDEX SEEK a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL
RETURN min(candidate.confidence) AS lowest, max(candidate.confidence) AS highest
