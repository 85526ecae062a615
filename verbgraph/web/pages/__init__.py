"""A module for each page, with its `router`."""

from verbgraph.web.pages import documents, home, review, verb

ROUTERS = [
    home.router,
    verb.router,
    review.router,
    documents.router,
]
