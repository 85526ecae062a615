// Intensity makes a pair similar too, unless it is opposite: antonyms have no intensity.
//
// The similarity takes the intensity's scores and evidence. Where intensity runs both ways, it
// takes the better; on a tie, the one whose weaker verb sorts first.
// $build: the release being refined. $rule: this rule's name.
MATCH (a:Verbgraph {build: $build})-[candidate:CANDIDATE {relation: 'intensity'}]-(b)
WHERE a.lemma < b.lemma AND candidate.rule IS NULL
WITH a, b, candidate
ORDER BY candidate.confidence DESC, startNode(candidate).lemma
WITH a, b, collect(candidate) AS ranked
CALL (a, b, ranked) {
  WITH EXISTS { (a)-[:OPPOSITE_OF]-(b) } AS opposite
  FOREACH (candidate IN ranked | SET candidate.rule = $rule, candidate.dropped = opposite)
  WITH opposite, head(ranked) AS best
  WHERE NOT opposite
  CREATE (a)-[similar:SIMILAR_TO]->(b)
  SET similar = best {.*, relation: null, dropped: null}
  WITH ranked
  UNWIND ranked AS candidate
  WITH candidate, startNode(candidate) AS weaker, endNode(candidate) AS stronger
  CREATE (weaker)-[edge:WEAKER_THAN]->(stronger)
  SET edge = candidate {.*, relation: null, dropped: null}
} IN TRANSACTIONS OF 10000 ROWS
