"""Running the refinement rules and the graph checks on one build, inside Neo4j."""

from kg.errors import CheckError
from kg.schema import RELATION_OF_EDGE
from kg.store.connection import Graph
from queries import CHECKS, LIBRARY, RULES
from verbgraph.results import Conflict


def refine(graph: Graph, build: str) -> dict[str, int]:
    """Turn candidates into relations, and return how many there are of each."""
    for rule in RULES.values():
        graph.write_in_batches(rule.text, build=build, rule=rule.name)
    rows = graph.read(LIBRARY["relation-counts"].text, build=build)
    edges = {row["type"]: row["edges"] for row in rows}
    return {name: edges[edge] for edge, name in RELATION_OF_EDGE.items() if edge in edges}


def conflicts(graph: Graph, build: str) -> list[Conflict]:
    return [
        Conflict(check.name, row.get("document"), row["explanation"])
        for check in CHECKS.values()
        for row in graph.read(check.text, build=build)
    ]


def require_consistent(graph: Graph, build: str) -> None:
    if found := conflicts(graph, build):
        raise CheckError(
            f"The new release has {len(found):,} conflict(s), so it was not published. "
            f"The first is {found[0].check}: {found[0].explanation}.",
            "Any earlier release is still in place. Unless you edited the rules, this is a fault "
            "in verbgraph: please report it.",
        )
