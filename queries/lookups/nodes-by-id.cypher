// The nodes at the ends of edges that a query returned without them.
//
// $ids: their element ids.
MATCH (node) WHERE elementId(node) IN $ids
RETURN node
