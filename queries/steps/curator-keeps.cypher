// A curator accepted or added it.
//
// This runs after the rules. An edge that they did not make gets the best confidence there is.
// $build: the release being refined. $rule: this step's name. $best: that confidence.
// $types: each relation's edge type. $implies: for each relation, the one that it implies.
MATCH (a:Verbgraph {build: $build})-[decision:DECISION]->(b)
WHERE decision.verdict <> 'reject'
MERGE (a)-[edge:$($types[decision.relation])]->(b)
  ON CREATE SET edge.confidence = $best, edge.rule = $rule, edge.basis = 'curated'
SET edge.curation = decision.verdict, edge.note = decision.note,
  edge.basis = CASE decision.verdict WHEN 'add' THEN 'curated' ELSE edge.basis END
WITH DISTINCT CASE WHEN a.lemma < b.lemma THEN [a, b] ELSE [b, a] END AS pair,
  $implies[decision.relation] AS relation
WHERE relation IS NOT NULL
WITH pair[0] AS first, pair[1] AS second, relation
MERGE (first)-[implied:$($types[relation])]->(second)
  ON CREATE SET implied.confidence = $best, implied.rule = $rule, implied.basis = 'curated'
