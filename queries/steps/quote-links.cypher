// The links that an explanation quotes, with their ends and those ends' sentences.
//
// $build: the release.
// $documents: the documents to look in.
// $links: for each of those, the ids of its links to return.
UNWIND range(0, size($documents) - 1) AS i
WITH $documents[i] AS document, $links[i] AS wanted
MATCH (a:Verbgraph {build: $build, document: document})
      -[link:BEFORE|EQUALS|DURING|OVERLAP|NON_DETERMINABLE]->(b)
WHERE link.id IN wanted
RETURN document, link {.id, .scheme, .type, .confidence} AS link, [x IN [a, b] | x {
  .id, .word, .value, .start, sentence: head([(x)-[:IN_SENTENCE]->(s) | s.text])
}] AS ends
