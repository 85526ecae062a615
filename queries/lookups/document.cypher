// A document with its events and times, their steps in its timeline, and the links between them.
//
// $resource: the resource.
// $document: the document's id.
MATCH (document:Document:Verbgraph {resource: $resource, id: $document})
USING INDEX SEEK document:Document(id)
CALL (document) {
  MATCH (node:Verbgraph {build: document.build, document: document.id})
  USING INDEX SEEK node:Verbgraph(build, document)
  WHERE node:Interval OR node:VerbgraphPoint
  WITH coalesce(node.interval, node.id) AS id,
       head(collect(CASE WHEN node:Interval THEN node END)) AS interval,
       min(node.step) AS first_step, max(node.step) AS last_step
  WHERE interval IS NOT NULL
  ORDER BY interval.start, id
  RETURN collect(interval {
    .id, .kind, .word, .start, .end, .verb, .value, first_step, last_step,
    category: coalesce(interval.class, interval.type)
  }) AS intervals, collect([
    (interval)-[link:BEFORE|EQUALS|DURING|OVERLAP|NON_DETERMINABLE]->(other)
    | link {.id, .type, .scheme, .confidence, source: id, target: other.id}
  ]) AS links
}
RETURN document.id AS id, document.title AS title, document.date AS date, document.text AS text,
       intervals, links
