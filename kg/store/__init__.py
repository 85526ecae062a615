"""Neo4j: the connection, the local server, batched writes and publishing."""
