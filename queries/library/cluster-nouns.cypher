// The nouns of a cluster, those nearest to its centre first.
//
// $resource: the resource.
// $cluster (cluster): the cluster's name, such as object-01.
// $limit = 100: the most rows.
// edge: noun MEMBER_OF $cluster
MATCH (group:NounCluster:Verbgraph {resource: $resource, name: $cluster})<-[edge:MEMBER_OF]-(member)
USING INDEX SEEK group:NounCluster(resource, name)
RETURN member.lemma AS noun, edge.weight AS weight, edge.count AS count, member.semantic_type AS type
ORDER BY weight DESC, noun
LIMIT $limit
