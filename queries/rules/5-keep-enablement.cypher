// Enablement holds beside any other relation, so every such candidate stays.
//
// $build: the release being refined. $rule: this rule's name.
MATCH (a:Verbgraph {build: $build})-[candidate:CANDIDATE {relation: 'enablement'}]->(b)
WHERE candidate.rule IS NULL
CALL (a, b, candidate) {
  CREATE (a)-[edge:ENABLES]->(b)
  SET edge = candidate {.*, relation: null, rule: $rule}
  SET candidate.rule = $rule, candidate.dropped = false
} IN TRANSACTIONS OF 10000 ROWS
