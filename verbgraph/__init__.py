"""Turn a corpus into a knowledge graph of verbs in Neo4j.

import verbgraph

verbgraph.build("corpus/", lang="hr")
for page in verbgraph.verb("kupiti"):
    print(page.edges)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg.aspect.settings import AspectSettings
from kg.errors import CheckError, InputError, NotFoundError, ServerError, VerbgraphError
from kg.progress import Reporter
from verbgraph.aspect.results import AblationRow, AspectScore, GridRow, TrainedAspect
from verbgraph.results import (
    Argument,
    Aspect,
    BuildSummary,
    Conflict,
    Decision,
    Edge,
    Evidence,
    NamedQuery,
    OpenCorpus,
    Resource,
    Rows,
    ServerStatus,
    StoredRelease,
    VerbPage,
)
from verbgraph.settings import Settings

if TYPE_CHECKING:
    from verbgraph.annotating import events
    from verbgraph.archive import releases
    from verbgraph.aspect.evaluating import AspectEvaluation, evaluate_aspect
    from verbgraph.aspect.training import train_aspect
    from verbgraph.catalogue import check, resources
    from verbgraph.curating import curate, curate_from, decisions
    from verbgraph.database import db_start, db_status, db_stop
    from verbgraph.diffing import diff
    from verbgraph.downloading import corpora, get_corpus
    from verbgraph.evaluation.harvesting import harvest_patterns
    from verbgraph.evaluation.relations import evaluate_relations, label_agreement, sample_pairs
    from verbgraph.event_training import evaluate_events, train_events
    from verbgraph.exporting import export, ontology, relations, to_networkx, to_rdflib
    from verbgraph.loading import load
    from verbgraph.lookup import verb, why
    from verbgraph.named import named_queries
    from verbgraph.networks import centrality, communities
    from verbgraph.pipeline import build, demo
    from verbgraph.publishing import drop
    from verbgraph.querying import query
    from verbgraph.relation_training import train_relations
    from verbgraph.sparqling import SparqlSession, open_sparql, sparql

# Each function's module is imported on first use: a lookup must not wait for Polars and SciPy.
_MODULES = {
    "annotating": ["events"],
    "archive": ["releases"],
    "aspect.evaluating": ["AspectEvaluation", "evaluate_aspect"],
    "aspect.training": ["train_aspect"],
    "catalogue": ["check", "resources"],
    "curating": ["curate", "curate_from", "decisions"],
    "database": ["db_start", "db_status", "db_stop"],
    "diffing": ["diff"],
    "downloading": ["corpora", "get_corpus"],
    "evaluation.harvesting": ["harvest_patterns"],
    "evaluation.relations": ["evaluate_relations", "label_agreement", "sample_pairs"],
    "event_training": ["evaluate_events", "train_events"],
    "exporting": ["export", "ontology", "relations", "to_networkx", "to_rdflib"],
    "loading": ["load"],
    "lookup": ["verb", "why"],
    "named": ["named_queries"],
    "networks": ["centrality", "communities"],
    "pipeline": ["build", "demo"],
    "publishing": ["drop"],
    "querying": ["query"],
    "relation_training": ["train_relations"],
    "sparqling": ["SparqlSession", "open_sparql", "sparql"],
}

__all__ = [
    "AblationRow",
    "Argument",
    "Aspect",
    "AspectEvaluation",
    "AspectScore",
    "AspectSettings",
    "BuildSummary",
    "CheckError",
    "Conflict",
    "Decision",
    "Edge",
    "Evidence",
    "GridRow",
    "InputError",
    "NamedQuery",
    "NotFoundError",
    "OpenCorpus",
    "Reporter",
    "Resource",
    "Rows",
    "ServerError",
    "ServerStatus",
    "Settings",
    "SparqlSession",
    "StoredRelease",
    "TrainedAspect",
    "VerbPage",
    "VerbgraphError",
    "build",
    "centrality",
    "check",
    "communities",
    "corpora",
    "curate",
    "curate_from",
    "db_start",
    "db_status",
    "db_stop",
    "decisions",
    "demo",
    "diff",
    "drop",
    "evaluate_aspect",
    "evaluate_events",
    "evaluate_relations",
    "events",
    "export",
    "get_corpus",
    "harvest_patterns",
    "label_agreement",
    "load",
    "named_queries",
    "ontology",
    "open_sparql",
    "query",
    "relations",
    "releases",
    "resources",
    "sample_pairs",
    "sparql",
    "to_networkx",
    "to_rdflib",
    "train_aspect",
    "train_events",
    "train_relations",
    "verb",
    "why",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
