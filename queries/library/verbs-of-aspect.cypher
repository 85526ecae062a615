// The verbs of an aspect class, the surest first.
//
// $resource: the resource.
// $aspect (aspect): the class, such as state.
// $limit = 100: the most rows.
// edge: verb HAS_ASPECT $aspect
MATCH (class:AspectClass:Verbgraph {resource: $resource, name: $aspect})<-[edge:HAS_ASPECT]-(member)
USING INDEX SEEK class:AspectClass(resource, name)
RETURN member.lemma AS verb, edge.confidence AS confidence, edge.basis AS basis
ORDER BY confidence DESC, verb
LIMIT $limit
