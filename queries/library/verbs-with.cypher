// The verbs that a noun or other word most typically goes with, the strongest first.
//
// $resource: the resource.
// $word (word): the word's lemma, in lower case.
// $limit = 100: the most rows.
// edge: verb COLLOCATES_WITH $word
MATCH (other:Collocate:Verbgraph {resource: $resource, lemma: $word})<-[edge:COLLOCATES_WITH]-(head)
USING INDEX SEEK other:Collocate(resource, lemma)
RETURN head.lemma AS verb, edge.slot AS slot, edge.marker AS marker, edge.case AS `case`,
  edge.count AS count, edge.logdice AS logdice, edge.example AS example
ORDER BY logdice DESC, verb, slot, marker, `case`
LIMIT $limit
