// Intensity implies similarity.
//
// $build: the release to check. Returns a row for each conflict.
MATCH (a:Verbgraph {build: $build})-[:WEAKER_THAN]->(b)
WHERE NOT EXISTS { (a)-[:SIMILAR_TO]-(b) }
RETURN a.lemma + ' is weaker than ' + b.lemma + ' but not similar to it' AS explanation
ORDER BY explanation
