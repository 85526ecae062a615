"""Running the refinement rules inside Neo4j."""

import hashlib
from itertools import chain

import polars as pl

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.about import LOADED
from verbgraph.kg.release.curation import SET_BY_RULES
from verbgraph.kg.release.tables import Release, columns, identity, in_stored_order
from verbgraph.kg.schema import GRAPH_FORMAT, kinds
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, EXCLUDES, IMPLIES, RELATIONS
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.reads import read_marks, read_other_relations
from verbgraph.kg.store.staging import stage_tables
from verbgraph.kg.store.writes import Edges
from verbgraph.queries import RULES, STEPS, Query

_SETTLING = (STEPS["6-one-way-happens-before"], STEPS["7-no-intensity-cycles"])
_DECLARED = {
    "types": {name: relation.edge_type for name, relation in RELATIONS.items()},
    "implies": IMPLIES,
    "excludes": EXCLUDES,
}


def settles_cycles(method: str) -> bool:
    return method == "best"


def _steps_of(method: str, curated: bool) -> tuple[list[Query], list[Query]]:
    """Return the steps that refine a batch of candidates, and those that then see all edges."""
    rules = list(RULES.values()) if method != LOADED else [STEPS["as-given"]]
    last = list(_SETTLING) if settles_cycles(method) else []
    if curated:
        return [STEPS["curator-drops"], *rules], [STEPS["curator-keeps"], *last]
    return rules, last


def _rules(method: str, curated: bool) -> Edges:
    """Join the rules to the statement that writes the candidates.

    They then work on edges that are still in memory, on two cores, and a candidate is stored
    once, with the marks that its rule left on it.
    """
    calls = (
        "CALL (candidates) {\n" + step.text.replace("$rule", repr(step.name)) + "}"
        for step in _steps_of(method, curated)[0]
    )
    cypher = "\n".join(["WITH collect(edge) AS candidates", *calls])
    return Edges(CANDIDATE.edge_type, pl.DataFrame(schema=columns(CANDIDATE)), cypher, _DECLARED)


def stage_refined(
    graph: Graph, build: str, draft: Release, best_confidence: float, reporter: Reporter
) -> None:
    """Stage a draft, and turn its candidates into relations: by the rules, or as given."""
    method, curated = draft.about.method, bool(draft.counts()[DECISION.name])
    stage_tables(graph, build, draft, reporter, _rules(method, curated))
    for step in _steps_of(method, curated)[1]:
        graph.write(step.text, build=build, rule=step.name, best=best_confidence, **_DECLARED)


def read_refined(graph: Graph, build: str, draft: Release) -> Release:
    """Give a staged draft what refinement made: the marks on its candidates, and the relations.

    A rule makes a relation by copying a candidate that it keeps. So only the other relations,
    which a rule implied or a curator touched, need to be read.
    """
    marks = read_marks(graph, build)
    candidates = (
        draft.table(CANDIDATE)
        .drop(SET_BY_RULES)
        .join(marks, on=identity(CANDIDATE), maintain_order="left")
    )
    kept = in_stored_order(candidates.filter(dropped=False))
    copying = {name: kept.filter(relation=name)["rule"].unique().to_list() for name in RELATIONS}
    others = read_other_relations(graph, build, copying, bool(draft.counts()[DECISION.name]))
    copies = kept.join(others, on=identity(CANDIDATE), how="anti")
    relations = pl.concat([copies, others], how="diagonal")
    tables = {name: relations.filter(relation=name) for name in RELATIONS}
    return draft.with_tables(tables | {CANDIDATE.name: candidates})


def fingerprint_of(draft: Release) -> str:
    """Return a checksum of all that decides a release: the draft, its curation and the rules."""
    rules = [(step.name, step.text) for step in chain(*_steps_of(draft.about.method, True))]
    stated = (GRAPH_FORMAT, draft.about.to_json("release", "created"), rules, draft.counts())
    digest = hashlib.sha256(repr(stated).encode())
    for kind in kinds():
        # Another version of Polars may hash otherwise, which only costs one more publishing.
        digest.update(draft.table(kind).hash_rows().to_numpy().tobytes())
    return digest.hexdigest()
