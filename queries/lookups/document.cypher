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
       head(collect(CASE node.side WHEN 'start' THEN node END)) AS first,
       head(collect(CASE node.side WHEN 'end' THEN node END)) AS last
  WHERE interval IS NOT NULL
  ORDER BY interval.start, id
  RETURN collect(interval {
    .id, .kind, .word, .start, .end, .verb, .value, .polarity, .modality,
    category: coalesce(interval.class, interval.type), first_step: first.step, last_step: last.step,
    is_document_date: coalesce(interval.function = 'CREATION_TIME', false),
    sentence: head([(interval)-[:IN_SENTENCE]->(s) | [s.start, s.end]]),
    span: [first.earliest, first.latest],
    starts: [first.not_before, first.not_after], ends: [last.not_before, last.not_after]
  }) AS intervals, collect([
    (interval)-[link:BEFORE|EQUALS|DURING|OVERLAP|NON_DETERMINABLE]->(other)
    | link {.id, .type, .scheme, .confidence, source: id, target: other.id}
  ]) AS links
}
RETURN document.id AS id, document.title AS title, document.date AS date, document.text AS text,
       intervals, links
