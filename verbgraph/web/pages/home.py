"""The home page: the resources, or how to get one."""

from fastapi import APIRouter, Request, Response

import verbgraph
from verbgraph.web.rendering import render

router = APIRouter()


@router.get("/")
def home(request: Request) -> Response:
    return render(request, "home.html", resources=verbgraph.resources())
