// The verbs that take a noun most often, in each slot.
//
// $resource: the resource.
// $noun (noun): the noun.
// $limit = 200: the most rows.
// edge: verb TAKES_NOUN $noun
MATCH (word:Noun:Verbgraph {lemma: $noun, resource: $resource})<-[edge:TAKES_NOUN]-(taker)
USING INDEX SEEK word:Noun(lemma)
RETURN taker.lemma AS verb, edge.slot AS slot, edge.count AS count
ORDER BY count DESC, verb, slot
LIMIT $limit
