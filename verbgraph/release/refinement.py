"""Running the refinement rules on one build, inside Neo4j."""

from verbgraph.kg.release.about import LOADED
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.kg.store.connection import Graph
from verbgraph.queries import RULES, STEPS, Query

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
