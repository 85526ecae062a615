// Enablement holds beside any other relation, so every such candidate stays.
//
// candidates: all those of some pairs of verbs. $rule: this rule's name.
UNWIND candidates AS candidate
WITH candidate WHERE candidate.relation = 'enablement' AND candidate.rule IS NULL
WITH candidate, startNode(candidate) AS a, endNode(candidate) AS b
CREATE (a)-[edge:ENABLES]->(b)
SET edge = candidate {.*, relation: null, rule: $rule}
SET candidate.rule = $rule, candidate.dropped = false
