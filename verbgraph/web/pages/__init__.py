"""A module for each page, with its `router`."""

from verbgraph.web.pages import (
    comparisons,
    counterparts,
    diff,
    documents,
    home,
    nouns,
    query,
    releases,
    review,
    senses,
    sparql,
    usage,
    verb,
)

ROUTERS = [
    home.router,
    verb.router,
    senses.router,
    usage.router,
    comparisons.router,
    counterparts.router,
    nouns.router,
    review.router,
    documents.router,
    query.router,
    sparql.router,
    releases.router,
    diff.router,
]
