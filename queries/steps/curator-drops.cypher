// A curator rejected it, or decided something that rules it out.
//
// This runs before the rules, so a dropped candidate's rival can win.
// candidates: all those of some pairs of verbs. $rule: this step's name.
// $implies, $excludes: for each relation, the one that it implies or excludes.
UNWIND candidates AS candidate
WITH candidate, startNode(candidate) AS a, endNode(candidate) AS b
MATCH (a)-[decision:DECISION]-(b)
WITH decision, candidate,
  candidate.relation = decision.relation AND startNode(decision) = a AS same
WHERE CASE decision.verdict
  WHEN 'reject' THEN same OR $implies[candidate.relation] = decision.relation
  ELSE $excludes[coalesce($implies[decision.relation], decision.relation)]
      = coalesce($implies[candidate.relation], candidate.relation)
    OR (decision.relation = 'intensity' AND candidate.relation = 'intensity' AND NOT same)
END
SET candidate.rule = $rule, candidate.dropped = true
WITH decision, candidate, same
WHERE same
SET candidate.curation = decision.verdict, candidate.note = decision.note
