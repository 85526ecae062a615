// A document's links, alone or in a chain, agree with the calendar values of its times.
//
// $build: the release to check. Returns shortest chains of link ids.
// about: documents
MATCH (p:VerbgraphPoint {build: $build})
WHERE p.earliest IS NOT NULL
// Links that lead back in the calendar close a cycle with it, and a cycle's points share a tangle.
// In a graph that has no tangles stored, they share a step.
WITH p.document AS document, coalesce(p.tangle, p.step) AS tangle, collect(p) AS points,
     min(p.latest) AS first_over
WITH document, [p IN points WHERE p.earliest >= first_over] AS suspects
WHERE size(suspects) > 0
CALL (suspects) {
  UNWIND suspects AS p
  CALL (p) {
    MATCH walk = (p)-[:EARLIER|NO_LATER*]->(q)
    // Past a later date, the search from that date finds the same with a shorter chain.
    WHERE all(point IN nodes(walk) WHERE coalesce(point.earliest, '') <= p.earliest)
      AND q.latest <= p.earliest
      // One day may start just as the day before it ends.
      AND (q.latest < p.earliest OR p.side = 'end' OR q.side = 'start' OR p.rank <> q.rank)
    RETURN DISTINCT q LIMIT 5
  }
  MATCH path = shortestPath((p)-[:EARLIER|NO_LATER*]->(q))
  RETURN relationships(path) AS chain LIMIT 50
}
RETURN document, 'These links contradict the dates' AS problem, [edge IN chain | edge.link] AS links
UNION
// Two plain dates fill their spans, so one link between them can be judged more strictly.
MATCH (p:VerbgraphPoint {build: $build, exact: true})-[edge:EARLIER|NO_LATER]->(q {exact: true})
WHERE CASE p.side WHEN 'start' THEN p.earliest ELSE p.latest END
    > CASE q.side WHEN 'start' THEN q.earliest ELSE q.latest END
RETURN p.document AS document, 'These links contradict the dates' AS problem, [edge.link] AS links
