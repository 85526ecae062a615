// Which verbs' events usually precede which: pairs with more BEFORE links one way than the other.
// Where the annotation gives a verb no lemma, its word stands in.
//
// $resource: the resource.
// $verb = "": keep only the pairs that have this verb.
// $limit = 100: the most rows.
// about: documents
// edge: earlier BEFORE later
MATCH (document:Document:Verbgraph {resource: $resource})
USING INDEX SEEK document:Document(resource)
MATCH (document)<-[:IN_DOCUMENT]-()<-[:IN_SENTENCE]-(a:Event)-[link:BEFORE]-(b:Event)
WITH startNode(link) = a AS forward,
     coalesce(a.verb, CASE a.pos WHEN 'VERB' THEN toLower(a.word) END) AS earlier,
     coalesce(b.verb, CASE b.pos WHEN 'VERB' THEN toLower(b.word) END) AS later
WHERE earlier <> later AND $verb IN ['', earlier, later]
WITH earlier, later, sum(toInteger(forward)) AS links, sum(toInteger(NOT forward)) AS against
WHERE links > against
RETURN earlier, later, links, against
ORDER BY links - against DESC, earlier, later
LIMIT $limit
