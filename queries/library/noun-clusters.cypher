// The cluster that a noun has in each slot.
//
// $resource: the resource.
// $noun (noun): the noun.
// $limit = 100: the most rows.
// edge: $noun MEMBER_OF cluster
MATCH (word:Noun:Verbgraph {lemma: $noun, resource: $resource})-[edge:MEMBER_OF]->(group)
USING INDEX SEEK word:Noun(lemma)
RETURN group.name AS cluster, group.slot AS slot, group.semantic_type AS type, group.label AS label,
  edge.count AS count
ORDER BY cluster
LIMIT $limit
