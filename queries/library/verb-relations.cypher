// A verb's frequency and refined relations, in each resource that has it.
//
// $lemma: the verb.
MATCH (verb:Verb:Verbgraph {lemma: $lemma})
RETURN verb.resource AS resource, verb.frequency AS frequency, COLLECT {
  MATCH (verb)-[edge]-(:Verb:Verbgraph)
  WHERE type(edge) <> 'CANDIDATE'
  RETURN edge {.*, type: type(edge), verb1: startNode(edge).lemma, verb2: endNode(edge).lemma}
} AS edges
