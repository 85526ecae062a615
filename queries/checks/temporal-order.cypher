// A document's links allow its events and times some order. They do not if a cycle of end points
// holds an EARLIER edge, or if both ends of a DURING are forced equal.
//
// $build: the release to check. Returns shortest chains of link ids, and those of their links whose
// removal would leave the conflict standing.
//
// No NO_LATER edge descends in `rank`, so each such cycle has an EARLIER edge that fails to ascend,
// and the search starts only from those.
// about: documents
CALL () {
  MATCH (p:VerbgraphPoint {build: $build})-[edge:EARLIER]->(q)
  WHERE p.rank >= q.rank
  WITH p.document AS document, collect(edge) AS suspects
  CALL (suspects) {
    UNWIND suspects AS edge
    WITH edge, startNode(edge) AS p, endNode(edge) AS q
    MATCH back = shortestPath((q)-[:EARLIER|NO_LATER*0..]->(p))
    WITH edge, back LIMIT 1000
    WITH edge, back ORDER BY length(back), edge.link LIMIT 50
    RETURN [edge] + relationships(back) AS chain
  }
  RETURN document, chain, 'These links put a moment before itself' AS problem
UNION ALL
  MATCH (p:VerbgraphPoint {build: $build})-[edge:NO_LATER {proper: true}]->(q)
  WHERE p.rank = q.rank
  WITH p.document AS document, edge.link AS link, collect(edge) AS sides
  WHERE size(sides) = 2
  WITH document, collect(sides) AS suspects
  CALL (suspects) {
    UNWIND suspects AS sides
    WITH sides[0] AS edge, startNode(sides[0]) AS p, endNode(sides[0]) AS q,
         startNode(sides[1]) AS r, endNode(sides[1]) AS s
    MATCH one = shortestPath((q)-[:NO_LATER*0..]->(p))
    MATCH other = shortestPath((s)-[:NO_LATER*0..]->(r))
    WITH edge, one, other LIMIT 100
    WITH edge, one, other ORDER BY length(one) + length(other), edge.link LIMIT 50
    RETURN [edge] + relationships(one) + relationships(other) AS chain
  }
  RETURN document, chain, 'These links make an interval as long as one that it is during' AS problem
}
CALL (chain) {
  UNWIND CASE WHEN size(chain) <= 20 THEN chain ELSE [] END AS edge
  // Without it, could other links take its place, or close the cycle of the first edge?
  WITH edge, CASE edge WHEN chain[0] THEN startNode(edge) ELSE endNode(chain[0]) END AS p,
       CASE edge WHEN chain[0] THEN endNode(edge) ELSE startNode(chain[0]) END AS q
  WHERE p <> q
  MATCH bypass = shortestPath((p)-[:EARLIER|NO_LATER*]->(q))
  WHERE all(step IN relationships(bypass) WHERE step.link <> edge.link)
  RETURN collect(edge.link) AS needless
}
RETURN document, problem, [edge IN chain | edge.link] AS links, needless
