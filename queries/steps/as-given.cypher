// It was loaded from a file, and stands as it was given.
//
// This takes the place of the rules for a loaded resource.
// candidates: all those of some pairs of verbs. $rule: this step's name.
// $types: each relation's edge type.
UNWIND candidates AS candidate
WITH candidate WHERE candidate.rule IS NULL
WITH candidate, startNode(candidate) AS a, endNode(candidate) AS b
CREATE (a)-[edge:$($types[candidate.relation])]->(b)
SET edge = candidate {.*, relation: null, rule: $rule}
SET candidate.rule = $rule, candidate.dropped = false
