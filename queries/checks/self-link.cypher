// No event or time is linked to itself.
//
// $build: the release to check. Returns the id of each such link.
// about: documents
MATCH (a:Verbgraph {build: $build})-[link:BEFORE|EQUALS|DURING|OVERLAP|NON_DETERMINABLE]->(a)
RETURN a.document AS document, 'This link joins ' + a.id + ' to itself' AS problem,
       [link.id] AS links
