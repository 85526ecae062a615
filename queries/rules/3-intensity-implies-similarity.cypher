// Intensity makes a pair similar too, unless it is opposite: antonyms have no intensity.
//
// The similarity takes the intensity's scores and evidence. Where intensity runs both ways, it
// takes the better; on a tie, the one whose weaker verb sorts first.
// candidates: all those of some pairs of verbs. $rule: this rule's name.
UNWIND candidates AS candidate
WITH candidate, startNode(candidate) AS weaker, endNode(candidate) AS stronger
WHERE candidate.relation = 'intensity' AND candidate.rule IS NULL AND weaker <> stronger
WITH candidate,
  CASE WHEN weaker.lemma < stronger.lemma THEN [weaker, stronger] ELSE [stronger, weaker] END AS pair
ORDER BY candidate.confidence DESC, weaker.lemma
WITH pair[0] AS a, pair[1] AS b, collect(candidate) AS ranked
WITH a, b, ranked, head(ranked) AS best, EXISTS { (a)-[:OPPOSITE_OF]-(b) } AS opposite
FOREACH (candidate IN ranked | SET candidate.rule = $rule, candidate.dropped = opposite)
WITH a, b, ranked, best WHERE NOT opposite
CREATE (a)-[similar:SIMILAR_TO]->(b)
SET similar = best {.*, relation: null, dropped: null}
WITH ranked
UNWIND ranked AS candidate
WITH candidate, startNode(candidate) AS weaker, endNode(candidate) AS stronger
CREATE (weaker)-[edge:WEAKER_THAN]->(stronger)
SET edge = candidate {.*, relation: null, dropped: null}
