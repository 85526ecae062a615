"""Turn a parsed corpus into a knowledge graph of verbs in Neo4j.

import verbgraph

verbgraph.build("corpus/", lang="hr")
for page in verbgraph.verb("kupiti"):
    print(page.edges)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg.errors import CheckError, InputError, NotFoundError, ServerError, VerbgraphError
from kg.progress import Reporter
from verbgraph.results import (
    BuildSummary,
    Conflict,
    Edge,
    Evidence,
    Resource,
    Rows,
    ServerStatus,
    VerbPage,
)
from verbgraph.settings import Settings

if TYPE_CHECKING:
    from verbgraph.catalogue import check, drop, resources
    from verbgraph.database import db_start, db_status, db_stop
    from verbgraph.exporting import export, relations
    from verbgraph.lookup import verb, why
    from verbgraph.pipeline import build, demo
    from verbgraph.querying import query

# Each function's module is imported on first use: a lookup must not wait for Polars and SciPy.
_MODULES = {
    "catalogue": ("check", "drop", "resources"),
    "database": ("db_start", "db_status", "db_stop"),
    "exporting": ("export", "relations"),
    "lookup": ("verb", "why"),
    "pipeline": ("build", "demo"),
    "querying": ("query",),
}

__all__ = [
    "BuildSummary",
    "CheckError",
    "Conflict",
    "Edge",
    "Evidence",
    "InputError",
    "NotFoundError",
    "Reporter",
    "Resource",
    "Rows",
    "ServerError",
    "ServerStatus",
    "Settings",
    "VerbPage",
    "VerbgraphError",
    "build",
    "check",
    "db_start",
    "db_status",
    "db_stop",
    "demo",
    "drop",
    "export",
    "query",
    "relations",
    "resources",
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
