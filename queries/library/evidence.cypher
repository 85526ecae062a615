// The sentences behind every candidate relation of two verbs, kept or dropped.
//
// $resource: the resource.
// $lemma1 (verb): one verb.
// $lemma2 (verb): the other.
MATCH (a:Verb:Verbgraph {resource: $resource, lemma: $lemma1})-[candidate:CANDIDATE]-(:Verb {lemma: $lemma2})
USING INDEX SEEK a:Verb(resource, lemma)
UNWIND range(0, size(coalesce(candidate.evidence, [])) - 1) AS i
RETURN candidate.relation AS relation, candidate.evidence_patterns[i] AS pattern,
  candidate.evidence[i] AS sentence, candidate.evidence_sources[i] AS source
ORDER BY relation, pattern, sentence, source
