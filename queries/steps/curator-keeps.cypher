// A curator accepted or added it.
//
// This runs after the rules. An edge that they did not make gets the best confidence there is.
// $build: the release being refined. $rule: this step's name. $best: that confidence.
// $types: each relation's edge type.
MATCH (a:Verbgraph {build: $build})-[decision:DECISION]->(b)
WHERE decision.verdict <> 'reject'
MERGE (a)-[edge:$($types[decision.relation])]->(b)
  ON CREATE SET edge.confidence = $best, edge.rule = $rule
SET edge.curation = decision.verdict, edge.note = decision.note
WITH DISTINCT CASE WHEN a.lemma < b.lemma THEN [a, b] ELSE [b, a] END AS pair, decision.relation AS relation
WHERE relation = 'intensity'
WITH pair[0] AS first, pair[1] AS second
MERGE (first)-[similar:SIMILAR_TO]->(second)
  ON CREATE SET similar.confidence = $best, similar.rule = $rule
