// The antonyms whose aspect classes differ, the best supported pair first.
//
// $resource: the resource.
// $limit = 100: the most rows.
// edge: verb1 OPPOSITE_OF verb2
MATCH (class1:AspectClass:Verbgraph {resource: $resource})
USING INDEX SEEK class1:AspectClass(resource, name)
WHERE class1.name IS NOT NULL
MATCH (class1)<-[:HAS_ASPECT]-(a)-[edge:OPPOSITE_OF]->(b)-[:HAS_ASPECT]->(class2)
WHERE class1 <> class2
RETURN a.lemma AS verb1, class1.name AS aspect1, b.lemma AS verb2, class2.name AS aspect2,
  edge.confidence AS confidence
ORDER BY confidence DESC, verb1, verb2
LIMIT $limit
