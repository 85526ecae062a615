// No verb is related to itself.
//
// $build: the release to check. Returns a row for each conflict.
MATCH (a:Verbgraph {build: $build})-[edge]->(a)
WHERE a.lemma IS NOT NULL AND NOT type(edge) IN ['CANDIDATE', 'DECISION']
RETURN a.lemma + ' has a ' + type(edge) + ' edge to itself' AS explanation
ORDER BY explanation
