// The verbs of the named resources, most frequent first.
//
// $resources: a list of resource names.
MATCH (verb:Verb:Verbgraph)
WHERE verb.resource IN $resources
WITH verb.lemma AS lemma, sum(verb.frequency) AS frequency
ORDER BY frequency DESC, lemma
RETURN collect(lemma) AS lemmas
