// A similar pair keeps its intensity candidates.
//
// candidates: all those of some pairs of verbs. $rule: this rule's name.
UNWIND candidates AS candidate
WITH candidate WHERE candidate.relation = 'intensity' AND candidate.rule IS NULL
WITH candidate, startNode(candidate) AS a, endNode(candidate) AS b
WHERE EXISTS { (a)-[:SIMILAR_TO]-(b) }
CREATE (a)-[edge:WEAKER_THAN]->(b)
SET edge = candidate {.*, relation: null, rule: $rule}
SET candidate.rule = $rule, candidate.dropped = false
