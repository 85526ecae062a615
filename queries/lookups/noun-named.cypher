// The noun with that lemma, in each resource that has it.
//
// $noun: the lemma.
MATCH (word:Noun:Verbgraph {lemma: $noun})
RETURN word.resource AS resource, word.lemma AS lemma, word.frequency AS frequency,
  word.semantic_type AS type, word.type_basis AS type_basis
