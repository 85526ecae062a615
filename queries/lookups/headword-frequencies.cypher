// Each headword of a resource that is not also a verb, with its frequency.
//
// $resource: the resource.
MATCH (sense:Sense&Verbgraph {resource: $resource})
WHERE sense.verb <> sense.headword AND sense.withdrawn IS NULL
  AND NOT EXISTS { (:Verb&Verbgraph {resource: $resource, lemma: sense.headword}) }
WITH sense.headword AS headword, sum(sense.count) AS frequency
RETURN collect([headword, frequency]) AS headwords
