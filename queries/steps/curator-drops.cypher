// A curator rejected it, or decided something that rules it out.
//
// This runs before the rules, so a dropped candidate's rival can win.
// $build: the release being refined. $rule: this step's name.
MATCH (a:Verbgraph {build: $build})-[decision:DECISION]->(b)
MATCH (a)-[candidate:CANDIDATE]-(b)
WITH decision, candidate,
  candidate.relation = decision.relation AND startNode(candidate) = a AS same
WHERE CASE
  WHEN decision.verdict = 'reject'
    THEN same OR (decision.relation = 'similarity' AND candidate.relation = 'intensity')
  WHEN decision.relation = 'antonymy' THEN candidate.relation IN ['similarity', 'intensity']
  WHEN decision.relation = 'similarity' THEN candidate.relation = 'antonymy'
  WHEN decision.relation = 'intensity'
    THEN candidate.relation = 'antonymy' OR (candidate.relation = 'intensity' AND NOT same)
END
SET candidate.rule = $rule, candidate.dropped = true
WITH decision, candidate, same
WHERE same
SET candidate.curation = decision.verdict, candidate.note = decision.note
