"""Putting the application together."""

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from verbgraph.web.failures import HANDLERS
from verbgraph.web.guard import STATIC, Guard
from verbgraph.web.pages import ROUTERS
from verbgraph.web.query_runner import Queries


def create_app(port: int, token: str, queries: Queries) -> ASGIApp:
    app = FastAPI(openapi_url=None, exception_handlers=dict(HANDLERS))
    app.state.queries = queries
    for router in ROUTERS:
        app.include_router(router)
    app.mount(STATIC, StaticFiles(packages=[(__package__, "static")]))
    # Outermost, so that even the answer to a crash has the guard's headers.
    return Guard(app, port, token)
