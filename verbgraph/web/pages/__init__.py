"""A module for each page, with its `router`."""

from verbgraph.web.pages import diff, documents, home, query, releases, review, sparql, verb

ROUTERS = [
    home.router,
    verb.router,
    review.router,
    documents.router,
    query.router,
    sparql.router,
    releases.router,
    diff.router,
]
