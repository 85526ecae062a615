"""Putting the application together."""

import mimetypes

from fastapi import FastAPI, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from verbgraph import RELATIONS
from verbgraph.web.failures import HANDLERS
from verbgraph.web.guard import STATIC, Guard
from verbgraph.web.pages import ROUTERS
from verbgraph.web.query_runner import Queries

# On Windows, Python takes these from the registry, where any program may have changed them. A
# browser runs no module that comes as text/plain.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(port: int, token: str, queries: Queries) -> ASGIApp:
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(openapi_url=None, exception_handlers=dict(HANDLERS))
    app.state.queries = queries
    for router in ROUTERS:
        app.include_router(router)
    app.add_api_route(f"{STATIC}/relations.css", _relation_colours)
    app.mount(STATIC, StaticFiles(packages=[(__package__, "static")]))
    # Outermost, so that even the answer to a crash has the guard's headers.
    return Guard(app, port, token)


def _relation_colours() -> Response:
    """Give each relation a colour variable, and a class that makes it an element's tone."""
    rules = (
        f":root {{ --{name}: {kind.colours[0]}; }} .{name} {{ --tone: var(--{name}); }}\n"
        f"@media (prefers-color-scheme: dark) {{ :root {{ --{name}: {kind.colours[1]}; }} }}\n"
        for name, kind in RELATIONS.items()
    )
    return Response("".join(rules), media_type="text/css")
