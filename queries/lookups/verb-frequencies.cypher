// Each verb of a resource, with its frequency.
//
// $resource: the resource.
MATCH (verb:Verb&Verbgraph {resource: $resource})
WHERE verb.lemma IS NOT NULL
RETURN collect([verb.lemma, verb.frequency]) AS verbs
