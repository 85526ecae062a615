// The curator's decisions on a verb's relations.
//
// $resource, $lemma: the verb.
MATCH (:Verb&Verbgraph {resource: $resource, lemma: $lemma})-[edge:DECISION]-(:Verbgraph)
RETURN startNode(edge).lemma AS verb1, edge.relation AS relation, endNode(edge).lemma AS verb2,
       edge.verdict AS decision, edge.note AS note
ORDER BY verb1, relation, verb2
