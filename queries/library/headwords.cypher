// The reflexive and prepositional verbs that have a meaning of their own, the commonest first.
//
// $resource: the resource.
// $limit = 100: the most rows.
MATCH (sense:Sense:Verbgraph {resource: $resource})
USING INDEX SEEK sense:Sense(resource, verb)
WHERE sense.verb IS NOT NULL AND sense.headword <> sense.verb AND sense.withdrawn IS NULL
RETURN sense.headword AS headword, sense.verb AS verb, sum(sense.count) AS frequency,
  count(sense) AS senses
ORDER BY frequency DESC, headword
LIMIT $limit
