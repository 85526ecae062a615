// A verb's senses, hidden ones too, each with its similar and opposite verbs, the best first.
//
// $resource, $lemma: the verb.
MATCH (sense:Sense&Verbgraph {resource: $resource, verb: $lemma})
WHERE coalesce(sense.withdrawn, '') <> 'merged'
RETURN properties(sense) AS sense, COLLECT {
  MATCH (sense)-[edge:HAS_SIMILAR|HAS_OPPOSITE]->(other:Verbgraph)
  RETURN edge {.headword, .basis, .shared, .score, lemma: other.lemma, type: type(edge)}
  ORDER BY edge.score DESC, other.lemma
} AS neighbours
