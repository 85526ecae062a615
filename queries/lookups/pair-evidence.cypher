// Every edge and candidate between two verbs, with its scores, patterns, sentences and rule.
//
// $resource, $lemma1, $lemma2: the verbs, in either order.
MATCH (:Verb:Verbgraph {resource: $resource, lemma: $lemma1})-[edge:ANY_RELATION|CANDIDATE]-(:Verb:Verbgraph {lemma: $lemma2})
RETURN edge {.*, type: type(edge), verb1: startNode(edge).lemma, verb2: endNode(edge).lemma} AS edge
