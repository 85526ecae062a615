// A verb's frequency, refined relations, aspect class and arguments.
//
// $resource, $lemma: the verb.
MATCH (verb:Verb&Verbgraph {resource: $resource, lemma: $lemma})
RETURN verb.frequency AS frequency, COLLECT {
  MATCH (verb)-[edge:ANY_RELATION]-(:Verb&Verbgraph)
  RETURN edge {.*, type: type(edge), verb1: startNode(edge).lemma, verb2: endNode(edge).lemma}
} AS edges, COLLECT {
  MATCH (verb)-[edge:HAS_ASPECT]->(class:Verbgraph)
  RETURN edge {.confidence, .basis, name: class.name}
} AS aspects, COLLECT {
  MATCH (verb)-[edge:HAS_GRAMMATICAL_ASPECT]->(value:Verbgraph)
  RETURN edge {.confidence, .basis, name: value.name}
} AS grammatical_aspects, COLLECT {
  MATCH (verb)-[edge:ASPECT_PARTNER]-(other:Verbgraph)
  RETURN edge {.basis, lemma: other.lemma}
  ORDER BY other.lemma
} AS partners, COLLECT {
  MATCH (verb)-[edge:TAKES]->(group:Verbgraph)
  RETURN edge {.slot, .count, .share, .nouns, cluster: group.name, label: group.label, type: group.semantic_type}
  ORDER BY edge.count DESC, group.name
} AS arguments
