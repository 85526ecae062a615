// No two links give the same two events or times the same relation.
// A document that states ten or more pairs, and most of its pairs, once from each end does so by
// convention, as NarrativeTime does. There a link's converse is no duplicate.
//
// $build: the release to check. Returns the ids of each group of such links.
// about: documents
MATCH (a:Verbgraph {build: $build})-[link:BEFORE|EQUALS|DURING|OVERLAP|NON_DETERMINABLE]->(b)
WITH a, b, link, type(link) IN ['EQUALS', 'NON_DETERMINABLE'] AND b.id < a.id AS turn
WITH CASE WHEN turn THEN b ELSE a END AS first, CASE WHEN turn THEN a ELSE b END AS second,
     type(link) AS relation, collect(link) AS same
WITH first.document AS document, count(*) AS pairs,
     collect(CASE WHEN size(same) > 1 THEN {
       links: [link IN same | link.id],
       mirrored: size(same) = 2 AND (startNode(same[0]) <> startNode(same[1])
                                     OR coalesce(same[0].type <> same[1].type, false))
     } END) AS repeats
WITH document, pairs, repeats, size([repeat IN repeats WHERE repeat.mirrored]) AS mirrors
UNWIND repeats AS repeat
WITH document, repeat, mirrors >= 10 AND 2 * mirrors > pairs AS by_convention
WHERE NOT (by_convention AND repeat.mirrored)
RETURN document, 'These links give one pair the same relation' AS problem, repeat.links AS links
