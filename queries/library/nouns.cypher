// The nouns that verbs take, with their semantic type, the most frequent first.
//
// $resource: the resource.
// $limit = 100: the most rows.
MATCH (word:Noun:Verbgraph {resource: $resource})
USING INDEX SEEK word:Noun(lemma)
WHERE word.lemma >= '' // true of every noun, and lets the index find them
RETURN word.lemma AS noun, word.frequency AS frequency, word.semantic_type AS type, word.type_basis AS basis
ORDER BY coalesce(frequency, 0) DESC, noun
LIMIT $limit
