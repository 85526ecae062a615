// Why resources do not list these lemmas, as far as their builds recorded it.
//
// $lemmas: a list of lemmas.
MATCH (word:UnlistedVerb:Verbgraph)
WHERE word.lemma IN $lemmas
RETURN word.resource AS resource, word.lemma AS lemma, word.reason AS reason,
  word.frequency AS frequency, word.real AS real
