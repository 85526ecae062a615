// How many senses of a resource show a curator's decision.
//
// $resource: the resource.
MATCH (sense:Sense&Verbgraph {resource: $resource})
WHERE sense.verb IS NOT NULL AND coalesce(sense.title, sense.withdrawn) IS NOT NULL
RETURN count(sense) AS senses
