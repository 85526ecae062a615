// The clusters of nouns, with their semantic type and most typical nouns.
//
// $resource: the resource.
// $limit = 1000: the most rows.
MATCH (group:NounCluster:Verbgraph {resource: $resource})
USING INDEX SEEK group:NounCluster(resource, name)
WHERE group.name IS NOT NULL
RETURN group.name AS cluster, group.size AS size, group.label AS label, group.semantic_type AS type
ORDER BY cluster
LIMIT $limit
