// A verb's senses, the commonest first.
//
// $resource: the resource.
// $lemma (verb): the verb.
MATCH (verb:Verb:Verbgraph {resource: $resource, lemma: $lemma})-[:HAS_SENSE]->(sense)
USING INDEX SEEK verb:Verb(resource, lemma)
RETURN sense.number AS sense, sense.headword AS headword, sense.title AS title,
  sense.share AS share, sense.frame AS frame, sense.words[0] AS word
ORDER BY share DESC, sense
