// A verb's frequency and the collocations that the graph holds.
//
// $resource, $lemma: the verb.
MATCH (verb:Verb&Verbgraph {resource: $resource, lemma: $lemma})
RETURN verb.frequency AS frequency, COLLECT {
  MATCH (verb)-[edge:COLLOCATES_WITH]->(word:Verbgraph)
  RETURN edge {
    .slot, .marker, .case, .count, .logdice, .rank, .example, .example_source, word: word.lemma
  }
} AS collocations
