// The words that are typical of the most verbs.
//
// $resource: the resource.
// $limit = 100: the most rows.
MATCH (other:Collocate:Verbgraph {resource: $resource})
USING INDEX SEEK other:Collocate(resource, lemma)
WHERE other.lemma IS NOT NULL
MATCH (other)<-[:COLLOCATES_WITH]-(head)
RETURN other.lemma AS word, other.frequency AS frequency, count(DISTINCT head) AS verbs
ORDER BY verbs DESC, word
LIMIT $limit
