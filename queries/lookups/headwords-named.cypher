// Which resources have one of these headwords, and no verb that is spelled like it.
//
// $headwords, $resources: lists of spellings and of resource names.
MATCH (sense:Sense&Verbgraph)
WHERE sense.headword IN $headwords AND sense.resource IN $resources AND sense.withdrawn IS NULL
  AND NOT EXISTS { (:Verb&Verbgraph {resource: sense.resource, lemma: sense.headword}) }
RETURN DISTINCT sense.resource AS resource, sense.headword AS headword, sense.verb AS verb
ORDER BY headword, resource
