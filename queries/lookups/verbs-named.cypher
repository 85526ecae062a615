// Which resources have a verb under any of these spellings.
//
// $lemmas: a list of spellings.
MATCH (verb:Verb:Verbgraph)
WHERE verb.lemma IN $lemmas
RETURN verb.resource AS resource, verb.lemma AS lemma
