// No pair is both similar and opposite.
//
// $build: the release to check. Returns a row for each conflict.
MATCH (a:Verbgraph {build: $build})-[:OPPOSITE_OF]->(b)
WHERE EXISTS { (a)-[:SIMILAR_TO]-(b) }
RETURN a.lemma + ' and ' + b.lemma + ' are both similar and opposite' AS explanation
ORDER BY explanation
