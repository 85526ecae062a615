"""Templates, and what they all may use."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import AfterValidator, Field
from starlette.requests import Request
from starlette.responses import HTMLResponse

from verbgraph import BASES, RELATIONS, SAMPLED_USES, SENSE_BASES

# A parameter from a form's field, which is sent empty where nothing was chosen.
Chosen = Annotated[str | None, AfterValidator(lambda text: (text or "").strip() or None)]
PageNumber = Annotated[int, Field(ge=1, le=10**7)]

# Each section's label, its address, and the other pages that belong to it.
NAVIGATION = (
    ("Verbs", "/", ("/search", "/verb", "/pair", "/sketch", "/uses", "/contrast")),
    ("Nouns", "/nouns", ("/noun", "/cluster")),
    ("Compare", "/compare", ()),
    ("Review", "/review", ()),
    ("Documents", "/documents", ("/document",)),
    ("Query", "/query", ()),
    ("Releases", "/releases", ()),
)
# The formats in which a page's rows can be downloaded, and their media types.
ROW_FORMATS = {
    "tsv": "text/tab-separated-values",
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def link(path: str, **parameters: Any) -> str:
    """Make an address. Names go in its query, because a lemma or an id may hold a slash."""
    given = {key: value for key, value in parameters.items() if value is not None}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def _confidence(value: float, decimals: int) -> str:
    """Round down, so that what a threshold hides never seems to reach it. A count stays whole."""
    places = Decimal(10) ** (0 if value == round(value) else -decimals)
    return f"{math.floor(Decimal(repr(value)) / places) * places:f}"


@dataclass(frozen=True)
class Page:
    number: int
    last: int
    rows: slice


def paged(rows: int, per_page: int, wanted: int) -> Page:
    """Return the nearest page that exists."""
    last = max(1, math.ceil(rows / per_page))
    number = min(wanted, last)
    return Page(number, last, slice((number - 1) * per_page, number * per_page))


TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(
    link=link,
    NAVIGATION=NAVIGATION,
    BASES=BASES,
    RELATIONS=RELATIONS,
    ROW_FORMATS=ROW_FORMATS,
    SAMPLED_USES=SAMPLED_USES,
    SENSE_BASES=SENSE_BASES,
)
TEMPLATES.filters["confidence"] = _confidence
TEMPLATES.filters["number"] = "{:,}".format
TEMPLATES.filters["percent"] = lambda share: "<1%" if 0 < share <= 0.005 else f"{share:.0%}"
TEMPLATES.filters["score"] = "{:.2f}".format


def render(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    """Render a page. Its menu and search stay `within` a resource, by default the address's."""
    values.setdefault("within", request.query_params.get("resource") or None)
    page = TEMPLATES.get_template(template).render(path=request.scope["path"], **values)
    return HTMLResponse(page, status)
