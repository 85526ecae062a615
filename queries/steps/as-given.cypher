// It was loaded from a file, and stands as it was given.
//
// This takes the place of the rules for a loaded resource.
// $build: the release being refined. $rule: this step's name. $types: each relation's edge type.
MATCH (a:Verbgraph {build: $build})-[candidate:CANDIDATE]->(b)
WHERE candidate.rule IS NULL
CALL (a, b, candidate) {
  CREATE (a)-[edge:$($types[candidate.relation])]->(b)
  SET edge = candidate {.*, relation: null, rule: $rule}
  SET candidate.rule = $rule, candidate.dropped = false
} IN TRANSACTIONS OF 10000 ROWS
