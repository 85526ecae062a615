// The relations that no curator has decided: a row for each verb, with the edges that leave it.
//
// $resource: the resource.
// $since: null for all verbs, or a revision, for the verbs that curation has touched after it.
// $types: the relations' edge types.
MATCH (verb:Verb&Verbgraph {resource: $resource})
WHERE verb.lemma IS NOT NULL AND ($since IS NULL OR verb.revision > $since)
CALL (verb) {
  MATCH (verb)-[edge]->(other:Verbgraph)
  // The similarity that an added intensity implies goes only with that decision.
  WHERE type(edge) IN $types AND edge.curation IS NULL
    AND coalesce(edge.rule, '') <> 'curator-keeps'
  RETURN collect(type(edge)) AS relation, collect(other.lemma) AS verb2,
         collect(edge.confidence) AS confidence,
         collect(coalesce(size(edge.evidence), 0) > 0) AS has_sentence
}
RETURN verb.lemma AS verb1, relation, verb2, confidence, has_sentence
