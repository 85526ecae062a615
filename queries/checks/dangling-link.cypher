// Each end of a link is an event or a time of its document.
//
// $build: the release to check. Returns the id of each link with an end that is neither.
// about: documents
MATCH (a:Verbgraph {build: $build, kind: 'missing'})-[link]-()
RETURN a.document AS document, 'This link names ' + a.id + ', which the document lacks' AS problem,
       [link.id] AS links
