// A similar pair keeps its intensity candidates.
//
// $build: the release being refined. $rule: this rule's name.
MATCH (a:Verbgraph {build: $build})-[candidate:CANDIDATE {relation: 'intensity'}]->(b)
WHERE candidate.rule IS NULL AND EXISTS { (a)-[:SIMILAR_TO]-(b) }
CALL (a, b, candidate) {
  CREATE (a)-[edge:WEAKER_THAN]->(b)
  SET edge = candidate {.*, relation: null, rule: $rule}
  SET candidate.rule = $rule, candidate.dropped = false
} IN TRANSACTIONS OF 10000 ROWS
