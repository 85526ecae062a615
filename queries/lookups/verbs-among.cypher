// Which of some words are verbs of a resource.
//
// $resource: the resource.
// $lemmas: the words.
MATCH (verb:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK verb:Verb(resource, lemma)
WHERE verb.lemma IN $lemmas
RETURN verb.lemma AS lemma
