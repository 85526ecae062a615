// A verb's frequency and refined relations.
//
// $resource, $lemma: the verb.
MATCH (verb:Verb&Verbgraph {resource: $resource, lemma: $lemma})
RETURN verb.frequency AS frequency, COLLECT {
  MATCH (verb)-[edge:!CANDIDATE&!DECISION]-(:Verb&Verbgraph)
  RETURN edge {.*, type: type(edge), verb1: startNode(edge).lemma, verb2: endNode(edge).lemma}
} AS edges
