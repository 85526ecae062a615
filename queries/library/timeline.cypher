// A document's events and times, in one order that its dates and links allow. Where those disagree,
// the dates count. One that nothing orders comes last, with no steps.
//
// $resource: the resource.
// $document (document): the document's id.
// about: documents
MATCH (document:Document:Verbgraph {resource: $resource, id: $document})
USING INDEX SEEK document:Document(id)
MATCH (node:Verbgraph {build: document.build, document: document.id})
USING INDEX SEEK node:Verbgraph(build, document)
WHERE node:Event OR node:Time OR node:VerbgraphPoint
WITH coalesce(node.interval, node.id) AS id,
     head(collect(CASE WHEN node:Interval THEN node END)) AS interval,
     min(node.step) AS starts, max(node.step) AS ends
WHERE interval IS NOT NULL
RETURN starts, ends, id, interval.word AS word, coalesce(interval.class, interval.type) AS class,
       interval.value AS value, head([(interval)-[:IN_SENTENCE]->(s) | s.text]) AS sentence,
       interval.polarity AS polarity, interval.modality AS modality
ORDER BY starts, ends, interval.start, id
