// The named edges, with their scores, patterns, sentences and rule.
//
// $resource: the resource.
// $edges: a list of [lemma, edge type, lemma].
UNWIND $edges AS wanted
MATCH (a:Verb&Verbgraph {resource: $resource, lemma: wanted[0]})
MATCH (b:Verb&Verbgraph {resource: $resource, lemma: wanted[2]})
WITH wanted, a, b
MATCH (a)-[edge]->(b)
WHERE type(edge) = wanted[1]
RETURN edge {.*, type: type(edge), verb1: a.lemma, verb2: b.lemma} AS edge
