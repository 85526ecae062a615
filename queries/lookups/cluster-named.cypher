// The noun cluster of that name, if the resource has it.
//
// $resource, $cluster: the cluster.
MATCH (group:NounCluster:Verbgraph {resource: $resource, name: $cluster})
RETURN group.name AS cluster, group.slot AS slot, group.semantic_type AS type, group.label AS label,
  group.size AS size
