// Every verb of a resource, with its shown senses and their words and similar verbs.
//
// $resource: its name.
MATCH (verb:Verb:Verbgraph {resource: $resource})
RETURN verb.lemma AS lemma, verb.frequency AS frequency, COLLECT {
  MATCH (verb)-[:HAS_SENSE]->(sense)
  RETURN sense {.number, .headword, .share, .words, similar: COLLECT {
    MATCH (sense)-[edge:HAS_SIMILAR]->(other)
    RETURN [other.lemma, edge.score] ORDER BY other.lemma
  }}
  ORDER BY sense.share DESC, sense.number
} AS senses
ORDER BY lemma
