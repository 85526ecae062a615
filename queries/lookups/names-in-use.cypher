// The labels, edge types and properties that the graph has.
RETURN COLLECT { CALL db.labels() YIELD label RETURN label } AS label,
  COLLECT { CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType } AS `edge type`,
  COLLECT { CALL db.propertyKeys() YIELD propertyKey RETURN propertyKey } AS property
