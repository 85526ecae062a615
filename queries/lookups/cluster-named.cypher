// The noun cluster of that name, if the resource has it.
//
// $resource, $cluster: the cluster.
MATCH (group:NounCluster:Verbgraph {resource: $resource, name: $cluster})
RETURN group.name AS name
