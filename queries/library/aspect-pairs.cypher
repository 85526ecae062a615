// The imperfective verbs that have a perfective partner.
//
// $resource: the resource.
// $limit = 1000: the most rows.
// edge: imperfective ASPECT_PARTNER perfective
MATCH (a:Verb:Verbgraph {resource: $resource})-[edge:ASPECT_PARTNER]->(b)
USING INDEX SEEK a:Verb(resource, lemma)
WHERE a.lemma IS NOT NULL
RETURN a.lemma AS imperfective, b.lemma AS perfective, edge.basis AS basis
ORDER BY imperfective, perfective
LIMIT $limit
