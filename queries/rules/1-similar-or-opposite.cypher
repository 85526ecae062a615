// Of similarity and antonymy, the higher confidence wins; on a tie, similarity.
//
// A symmetric candidate's scores cover both orders of its pair.
// candidates: all those of some pairs of verbs. $rule: this rule's name.
// $types: each relation's edge type.
UNWIND candidates AS candidate
WITH candidate, startNode(candidate) AS source, endNode(candidate) AS target
WHERE candidate.relation IN ['similarity', 'antonymy'] AND candidate.rule IS NULL AND source <> target
WITH candidate,
  CASE WHEN source.lemma < target.lemma THEN [source, target] ELSE [target, source] END AS pair
ORDER BY candidate.confidence DESC, candidate.relation = 'similarity' DESC
WITH pair[0] AS a, pair[1] AS b, collect(candidate) AS ranked
WITH a, b, ranked, head(ranked) AS winner
CREATE (a)-[edge:$($types[winner.relation])]->(b)
SET edge = winner {.*, relation: null, rule: $rule}
FOREACH (candidate IN ranked | SET candidate.rule = $rule, candidate.dropped = candidate <> winner)
