// The verbs that take the nouns of a cluster, the most frequent first.
//
// $resource: the resource.
// $cluster (cluster): the cluster's name, such as object-01.
// $limit = 100: the most rows.
// edge: verb TAKES $cluster
MATCH (group:NounCluster:Verbgraph {resource: $resource, name: $cluster})<-[edge:TAKES]-(taker)
USING INDEX SEEK group:NounCluster(resource, name)
RETURN taker.lemma AS verb, edge.count AS count, edge.share AS share, edge.nouns AS nouns
ORDER BY count DESC, verb
LIMIT $limit
