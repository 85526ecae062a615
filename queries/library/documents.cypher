// The annotated documents, with their dates and their numbers of events.
//
// $resource: the resource.
// $limit = 100: the most rows.
// about: documents
MATCH (document:Document:Verbgraph {resource: $resource})
USING INDEX SEEK document:Document(resource)
WITH document ORDER BY document.id LIMIT $limit
RETURN document.id AS document, document.date AS date, document.title AS title,
       COUNT { (document)<-[:IN_DOCUMENT]-()<-[:IN_SENTENCE]-(:Event) } AS events
ORDER BY document
