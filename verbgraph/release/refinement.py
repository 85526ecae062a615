"""Running the refinement rules inside Neo4j, and recognising a draft that they need not run on."""

import hashlib

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.about import LOADED
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import GRAPH_FORMAT, kinds
from verbgraph.kg.schema.verbs import EXCLUDES, IMPLIES, RELATIONS
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import published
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
    relations = {"types": types, "implies": IMPLIES, "excludes": EXCLUDES}
    for step in steps_of(method):
        graph.write_in_batches(
            step.text, build=build, rule=step.name, best=best_confidence, **relations
        )


def fingerprint_of(draft: Release) -> str:
    """Return a checksum of all that decides a release: the draft, its curation and the rules."""
    rules = [(step.name, step.text) for step in steps_of(draft.about.method)]
    stated = (GRAPH_FORMAT, draft.about.to_json("release", "created"), rules, draft.counts())
    digest = hashlib.sha256(repr(stated).encode())
    for kind in kinds():
        # Another version of Polars may hash otherwise, which only costs one more publishing.
        digest.update(draft.table(kind).hash_rows().to_numpy().tobytes())
    return digest.hexdigest()


def still_published(
    graph: Graph, name: str, fingerprint: str, reporter: Reporter
) -> Release | None:
    """Return the published release, if it has this fingerprint and was not edited in Neo4j."""
    for resource in published(graph):
        if (resource.name, resource.fingerprint) == (name, fingerprint):
            with reporter.step("Comparing with the published release"):
                release = read_release(graph, resource.build, resource.about)
                if release.identified().about.release == resource.release:
                    return release
    return None
