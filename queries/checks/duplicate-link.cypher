// No two links give the same two events or times the same relation.
//
// $build: the release to check. Returns the ids of each group of such links.
MATCH (a:Verbgraph {build: $build})-[link:BEFORE|EQUALS|DURING|OVERLAP|NON_DETERMINABLE]->(b)
WITH a, b, link, type(link) IN ['EQUALS', 'NON_DETERMINABLE'] AND b.id < a.id AS turn
WITH CASE WHEN turn THEN b ELSE a END AS first, CASE WHEN turn THEN a ELSE b END AS second,
     type(link) AS relation, collect(link) AS same
WHERE size(same) > 1
RETURN first.document AS document, 'These links give one pair the same relation' AS problem,
       [link IN same | link.id] AS links
