// Of two opposite happens-before edges, the more confident stays; on a tie, neither.
//
// This runs last, for `best`. A curated edge always stays, and outranks any other.
// $build: the release being refined. $rule: this step's name.
MATCH (a:Verbgraph {build: $build})-[edge:HAPPENS_BEFORE]->(b)-[back:HAPPENS_BEFORE]->(a)
WHERE edge.curation IS NULL AND (back.curation IS NOT NULL OR back.confidence >= edge.confidence)
// All are chosen before any is deleted, so the order of rows cannot matter.
WITH collect([a, edge, b]) AS losers
UNWIND losers AS loser
WITH loser[0] AS a, loser[1] AS edge, loser[2] AS b
MATCH (a)-[candidate:CANDIDATE {relation: 'happens-before'}]->(b)
SET candidate.rule = $rule, candidate.dropped = true
DELETE edge
