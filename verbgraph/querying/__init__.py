"""Queries in Cypher and SPARQL: named ones and a user's own, and the stores that SPARQL reads."""
