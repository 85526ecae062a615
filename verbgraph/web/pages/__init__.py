"""A module for each page, with its `router`."""

from verbgraph.web.pages import home

ROUTERS = [
    home.router,
]
