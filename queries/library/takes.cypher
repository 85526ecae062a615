// The clusters of nouns that a verb takes, the most frequent first.
//
// $resource: the resource.
// $lemma (verb): the verb.
// $limit = 100: the most rows.
// edge: $lemma TAKES cluster
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[edge:TAKES]->(group)
USING INDEX SEEK verb:Verb(resource, lemma)
RETURN edge.slot AS slot, group.name AS cluster, group.label AS label, edge.count AS count,
  edge.share AS share, edge.nouns AS nouns, group.semantic_type AS type
ORDER BY count DESC, cluster
LIMIT $limit
