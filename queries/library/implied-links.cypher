// The BEFORE, DURING and EQUALS relations that follow from a document's links and dates, and are
// not among its links. None goes against the dates, but check the document first: from a conflict,
// nonsense follows.
//
// $resource: the resource.
// $document (document): the document's id.
// $limit = 1000: the most rows.
// about: documents
// edge: first:first_word relation second:second_word implied
MATCH (document:Document:Verbgraph {resource: $resource, id: $document})
USING INDEX SEEK document:Document(id)
MATCH (node:Verbgraph {build: document.build, document: document.id})
USING INDEX SEEK node:Verbgraph(build, document)
WHERE node:Interval OR node:VerbgraphPoint
WITH coalesce(node.interval, node.id) AS id,
     head(collect(CASE WHEN node:Interval THEN node END)) AS a,
     head(collect(CASE node.side WHEN 'start' THEN node END)) AS start,
     head(collect(CASE node.side WHEN 'end' THEN node END)) AS end
ORDER BY a.start, id
WHERE start IS NOT NULL
WITH collect([a, start, end]) AS placed
UNWIND placed AS own
WITH own[0] AS a, own[1] AS start, own[2] AS end, placed
CALL (a, start, end, placed) {
  CALL (start, end, placed) {
    MATCH (end)-[:EARLIER|NO_LATER*]->(p) WITH DISTINCT p RETURN p, 'end <= ' + p.side AS fact
  UNION
    MATCH (start)<-[:EARLIER|NO_LATER*]-(p) WITH DISTINCT p RETURN p, 'start >= ' + p.side AS fact
  UNION
    UNWIND placed AS other
    WITH other[1] AS p WHERE end.not_after <= p.not_before
    RETURN p, 'end <= start' AS fact
  }
  // The steps follow the dates, so this leaves out what only a link against the dates implies.
  WITH p, fact WHERE CASE WHEN fact STARTS WITH 'end' THEN end.step <= p.step ELSE p.step <= start.step END
  WITH p.interval AS other, collect(fact) AS facts,
       // Points that are forced equal share a rank.
       count(CASE p.rank WHEN CASE p.side WHEN 'start' THEN start.rank ELSE end.rank END THEN 1 END) AS ties
  WITH other, CASE
    WHEN 'end <= start' IN facts THEN 'BEFORE'
    WHEN NOT ('start >= start' IN facts AND 'end <= end' IN facts) THEN null
    WHEN ties < 2 THEN 'DURING'
    WHEN a.id < other THEN 'EQUALS'
  END AS relation
  WHERE relation IS NOT NULL
  WITH relation, head([own IN placed WHERE own[0].id = other | own[0]]) AS b
  WHERE a <> b AND NOT EXISTS {
    (a)-[link]-(b) WHERE type(link) = relation AND (startNode(link) = a OR relation = 'EQUALS')
  }
  RETURN b, relation ORDER BY b.start, b.id
}
RETURN a.id AS first, a.word AS first_word, relation, b.id AS second, b.word AS second_word
LIMIT $limit
