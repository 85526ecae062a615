"""Describing the named queries and the checks. `--help` does so, and must not wait for Neo4j."""

from verbgraph.notebook.tables import shown_as_table
from verbgraph.queries import CHECKS, LIBRARY, SPARQL, Query
from verbgraph.results import NamedQuery

RESOURCE = "resource"  # the parameter that every named query has


@shown_as_table
def named_queries() -> list[NamedQuery]:
    """Describe the queries that `query` runs by name, and `sparql` too where `sparql` is set."""
    return [
        NamedQuery(query.name, usage_of(query), query.summary, query.name in SPARQL)
        for query in LIBRARY.values()
    ]


def usage_of(query: Query) -> str:
    return " ".join(
        f"{p.name}=…" if p.default is None else f"[{p.name}={p.default}]"
        for p in query.parameters
        if p.name != RESOURCE
    )


def checks() -> dict[str, str]:
    """Return the name of each check that `check` runs, and what it looks for."""
    return {name: query.summary for name, query in CHECKS.items()}
