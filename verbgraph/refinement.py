"""Running the refinement rules and the graph checks on one build, inside Neo4j."""

from collections.abc import Iterable

from kg.about import LOADED
from kg.schema.verbs import RELATIONS
from kg.store.connection import Graph
from queries import CHECKS, RULES, STEPS, Query
from verbgraph.explaining import explained
from verbgraph.results import Conflict

_SETTLING = (STEPS["6-one-way-happens-before"], STEPS["7-no-intensity-cycles"])


def settles_cycles(method: str) -> bool:
    return method == "best"


def steps_of(method: str) -> list[Query]:
    middle = RULES.values() if method != LOADED else [STEPS["as-given"]]
    last = _SETTLING if settles_cycles(method) else ()
    return [STEPS["curator-drops"], *middle, STEPS["curator-keeps"], *last]


def refine(graph: Graph, build: str, method: str, best_confidence: float) -> None:
    """Turn candidates into relations: by the paper's rules, or as they were given."""
    types = {name: relation.edge_type for name, relation in RELATIONS.items()}
    for step in steps_of(method):
        graph.write_in_batches(
            step.text, build=build, rule=step.name, types=types, best=best_confidence
        )


def document_conflicts(graph: Graph, build: str) -> list[Conflict]:
    """Run only the checks of documents, which need not read the verbs' edges."""
    return conflicts(graph, build, [check for check in CHECKS.values() if "AS links" in check.text])


def conflicts(
    graph: Graph, build: str, checks: Iterable[Query] = CHECKS.values()
) -> list[Conflict]:
    """A check returns either an `explanation`, or `links` of a document to be explained."""
    found = []
    for check in checks:
        rows = graph.read(check.text, build=build)
        if rows and "links" in rows[0]:
            found += explained(graph, build, check.name, rows)
        else:
            found += [Conflict(check.name, None, row["explanation"]) for row in rows]
    return found
