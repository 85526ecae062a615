"""The token, the ways in which a client may send it, and the cookie that a browser gets for it."""

import hmac
import re
from base64 import b64decode
from urllib.parse import unquote

from starlette.requests import Request
from starlette.types import Scope

# A second ? ends the token too: rdflib appends its own query to an endpoint that has one.
_IN_QUERY = re.compile(rb"(?:^|&)token=([^&?]*)[&?]?")


class Credentials:
    def __init__(self, port: int, token: str) -> None:
        self._token = token
        # Browsers share cookies between a host's ports, so each port has its own name and value.
        self._name = f"verbgraph-{port}"
        self._value = hmac.new(token.encode(), self._name.encode(), "sha256").hexdigest()
        self.set_cookie = f"{self._name}={self._value}; HttpOnly; Path=/; SameSite=Strict"

    def is_token(self, offered: str) -> bool:
        return _same(offered, self._token)

    def in_header(self, request: Request) -> bool:
        """Accept `Bearer TOKEN`, Jupyter's `token TOKEN`, and Basic with the token on any side."""
        scheme, _, value = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "basic":
            return scheme.lower() in ("bearer", "token") and self.is_token(value.strip())
        try:
            user, _, password = b64decode(value).decode().rpartition(":")
        except ValueError:
            return False
        return self.is_token(password) | self.is_token(user)

    def in_cookie(self, request: Request) -> bool:
        return _same(request.cookies.get(self._name, ""), self._value)


def take_token(scope: Scope) -> str:
    """Take the token out of the query, so that no page can repeat it."""
    found = _IN_QUERY.search(scope["query_string"])
    if not found:
        return ""
    scope["query_string"] = _IN_QUERY.sub(b"&", scope["query_string"]).strip(b"&")
    return unquote(found[1])


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(), secret.encode())
