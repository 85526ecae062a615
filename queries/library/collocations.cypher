// The words that a verb most typically goes with, the strongest first.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: $lemma COLLOCATES_WITH word
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[edge:COLLOCATES_WITH]->(other)
USING INDEX SEEK verb:Verb(resource, lemma)
RETURN edge.slot AS slot, edge.marker AS marker, edge.case AS `case`, other.lemma AS word,
  edge.count AS count, edge.logdice AS logdice, edge.example AS example
ORDER BY logdice DESC, slot, word, marker, `case`
LIMIT $limit
