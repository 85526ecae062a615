// How many edges each relation has.
//
// $resource: the resource.
MATCH (verb:Verb:Verbgraph {resource: $resource})
USING INDEX SEEK verb:Verb(resource, lemma)
WHERE verb.lemma IS NOT NULL
RETURN sum(COUNT { (verb)-[:SIMILAR_TO]->() }) AS similarity,
  sum(COUNT { (verb)-[:OPPOSITE_OF]->() }) AS antonymy,
  sum(COUNT { (verb)-[:WEAKER_THAN]->() }) AS intensity,
  sum(COUNT { (verb)-[:HAPPENS_BEFORE]->() }) AS happens_before,
  sum(COUNT { (verb)-[:ENABLES]->() }) AS enablement
