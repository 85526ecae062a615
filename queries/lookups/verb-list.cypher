// The verbs of the named resources, most frequent first.
//
// $resources: a list of resource names.
MATCH (verb:Verb:Verbgraph)
WHERE verb.resource IN $resources
WITH verb.lemma AS lemma, sum(coalesce(verb.frequency, 0)) AS frequency
ORDER BY frequency DESC, lemma
RETURN collect(lemma) AS lemmas
