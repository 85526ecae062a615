// Of similarity and antonymy, the higher confidence wins; on a tie, similarity.
//
// A symmetric candidate's scores cover both orders of its pair.
// $build: the release being refined. $rule: this rule's name.
MATCH (a:Verbgraph {build: $build})-[candidate:CANDIDATE]-(b)
WHERE a.lemma < b.lemma AND candidate.relation IN ['similarity', 'antonymy']
  AND candidate.rule IS NULL
WITH a, b, candidate
ORDER BY candidate.confidence DESC, candidate.relation = 'similarity' DESC
WITH a, b, collect(candidate) AS ranked
CALL (a, b, ranked) {
  WITH head(ranked) AS winner
  WITH winner, winner {.*, relation: null, rule: $rule} AS scores
  FOREACH (_ IN CASE winner.relation WHEN 'similarity' THEN [1] END |
    CREATE (a)-[edge:SIMILAR_TO]->(b) SET edge = scores)
  FOREACH (_ IN CASE winner.relation WHEN 'antonymy' THEN [1] END |
    CREATE (a)-[edge:OPPOSITE_OF]->(b) SET edge = scores)
  FOREACH (candidate IN ranked | SET candidate.rule = $rule, candidate.dropped = candidate <> winner)
} IN TRANSACTIONS OF 10000 ROWS
