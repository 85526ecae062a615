// An intensity edge goes if it is the least confident of a cycle, or ties for that.
//
// This runs last, for `best`. A curated edge always stays, and outranks any other. The pair stays
// similar, since only the direction is in doubt.
// $build: the release being refined. $rule: this step's name.
MATCH (a:Verbgraph {build: $build})-[edge:WEAKER_THAN]->(b)
WHERE edge.curation IS NULL AND a <> b
WITH a, edge, b, edge.confidence AS level
WHERE EXISTS {
  MATCH ANY (b)-[back:WEAKER_THAN WHERE back.curation IS NOT NULL OR back.confidence >= level]->+(a)
}
// All are chosen before any is deleted, so the order of rows cannot matter.
WITH collect([a, edge, b]) AS losers
UNWIND losers AS loser
WITH loser[0] AS a, loser[1] AS edge, loser[2] AS b
MATCH (a)-[candidate:CANDIDATE {relation: 'intensity'}]->(b)
SET candidate.rule = $rule, candidate.dropped = true
DELETE edge
