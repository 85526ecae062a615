// Each document of a resource, with its first words and its numbers of events and links.
//
// $resource: the resource.
MATCH (document:Document:Verbgraph {resource: $resource})
USING INDEX SEEK document:Document(resource)
CALL (document) {
  MATCH (node:Verbgraph {build: document.build, document: document.id})
  USING INDEX SEEK node:Verbgraph(build, document)
  WHERE node:Interval
  RETURN count(CASE WHEN node:Event THEN 1 END) AS events,
         sum(COUNT { (node)-[:BEFORE|EQUALS|DURING|OVERLAP|NON_DETERMINABLE]->() }) AS links
}
RETURN document.id AS id, document.title AS title, document.date AS date,
       left(ltrim(document.text), 160) AS opening, events, links
ORDER BY id
