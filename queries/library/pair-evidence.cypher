// Every edge and candidate between two verbs, with its scores, patterns, sentences and rule.
//
// $lemma1, $lemma2: the verbs, in either order.
MATCH (a:Verb:Verbgraph {lemma: $lemma1})-[edge]-(b:Verb:Verbgraph {lemma: $lemma2})
RETURN a.resource AS resource,
  edge {.*, type: type(edge), verb1: startNode(edge).lemma, verb2: endNode(edge).lemma} AS edge
