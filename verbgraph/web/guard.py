"""What every request must pass, and the headers of every answer."""

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from verbgraph.settings import LOOPBACK
from verbgraph.web.credentials import Credentials, take_token
from verbgraph.web.failures import RefusedError, explain, wants_page

STATIC = "/static"  # needs no token, so that a refusal has its stylesheet
MOST_BODY_BYTES = 1024 * 1024
MOST_URL_BYTES = 60 * 1024
_READS = ("GET", "HEAD")
_HTTP_PORT = 80
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    # With no-referrer, a browser would send our own forms with `Origin: null`.
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app = app
        self._credentials = Credentials(port, token)
        suffix = "" if port == _HTTP_PORT else f":{port}"
        self._hosts = (f"{LOOPBACK}{suffix}", f"localhost{suffix}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        by_link = self._credentials.is_token(take_token(scope))
        request = Request(scope, receive)
        static = scope["path"].startswith(f"{STATIC}/")
        headers = {**_HEADERS, "cache-control": "no-cache" if static else "no-store"}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        app = self._app
        try:
            self._require_own_site(request)
            if by_link:
                headers["set-cookie"] = self._credentials.set_cookie
            elif not static:
                self._require_credential(request)
            receive = await _within_limits(request)
            if by_link and request.method == "GET" and wants_page(request):
                app = _without_token(request)
        except RefusedError as error:
            app = explain(request, error)
        except ClientDisconnect:
            return
        await app(scope, receive, send_with_headers)

    def _require_own_site(self, request: Request) -> None:
        """Refuse a name that another site has pointed here, and requests by another site's page."""
        host = request.headers.get("host", "").lower()
        if host not in self._hosts:
            raise RefusedError(
                403, "The Host header names another server.", f"Use http://{self._hosts[0]}/."
            )
        # An image or a script is fetched with no Origin.
        embedded = _from_elsewhere(request) and request.headers.get("sec-fetch-dest") != "document"
        if embedded or request.headers.get("origin") not in (None, f"http://{host}"):
            raise RefusedError(
                403,
                "The request comes from another site's page.",
                "Use the explorer's own pages, or a program that sends no Origin header.",
            )

    def _require_credential(self, request: Request) -> None:
        if self._credentials.in_header(request):
            return
        if not self._credentials.in_cookie(request):
            raise RefusedError(
                401,
                "The token is missing or wrong.",
                "Open the link that `verbgraph serve` printed. "
                "A program sends the header `Authorization: Bearer TOKEN`.",
            )
        # A browser sends the cookie for any site, so a write must prove that our page made it.
        if request.method not in _READS and "origin" not in request.headers:
            raise RefusedError(
                403,
                f"A {request.method} that has only the cookie needs an Origin header.",
                "Send the header `Authorization: Bearer TOKEN`.",
            )


def _from_elsewhere(request: Request) -> bool:
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site")


def _without_token(request: Request) -> Response:
    """Send the browser on, so that the token is in no address bar and no Referer."""
    redirect = RedirectResponse(request.url, 303)
    if not _from_elsewhere(request):
        return redirect
    # After a link on another site, a redirect would still count as foreign, and lack the cookie.
    refresh = f"0; url={redirect.headers['location']}"
    return Response(headers={"refresh": refresh}, media_type="text/html")


async def _within_limits(request: Request) -> Receive:
    """Read the body, which need not declare its length, and return a channel that repeats it."""
    if len(request.scope["raw_path"]) + len(request.scope["query_string"]) > MOST_URL_BYTES:
        raise RefusedError(
            414, f"The address is over {MOST_URL_BYTES:,} bytes.", "Send a long query by POST."
        )
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BODY_BYTES:
            raise RefusedError(413, f"The request is over {MOST_BODY_BYTES:,} bytes.", "Send less.")
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive
