"""Downloading a file from a server that may be busy."""

import hashlib
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.files import replacing_file
from verbgraph.kg.base.progress import Advance, Reporter

_TIMEOUT_SECONDS = 60
_BUSY = (429, 500, 502, 503, 504)
_RETRIES = 5
_BACKOFF_SECONDS = 1.0  # it doubles, so the retries are spread over half a minute
_LONGEST_WAIT_SECONDS = 120
_TRANSFERS = 3
_CHUNK_BYTES = 1 << 20


class _DamagedError(Exception):
    pass


def download(
    url: str,
    path: Path,
    sha256: str | None,
    reporter: Reporter,
    remedy: str,
    advance: Advance | None = None,
    session: requests.Session | None = None,
    timeout: float = _TIMEOUT_SECONDS,
) -> None:
    """The file appears only when it is whole. `remedy` tells of other places to get it from.

    `advance` is told the percentage that has arrived. Many small files should share a
    `patient_session`, as a new connection can take longer than a file.
    """
    with nullcontext(session) if session else patient_session(reporter) as opened:
        for _ in range(_TRANSFERS):
            # A request's own message is long and may repeat a mirror's credentials.
            try:
                with opened.get(url, stream=True, timeout=timeout) as response:
                    if not response.ok:
                        reason = f"the server answered {response.status_code}"
                        break
                    _save(response, path, sha256, advance)
                    return
            except _DamagedError as error:
                reason = str(error)
            except (OSError, ValueError) as error:
                reason = f"the server could not be reached ({type(error).__name__})"
                break
    raise ServerError(
        f"The download of {path.name} failed: {reason}.",
        f"Check the network and run the command again: finished files are kept. {remedy}",
    )


def _save(
    response: requests.Response, path: Path, sha256: str | None, advance: Advance | None
) -> None:
    digest = hashlib.sha256()
    size = int(response.headers.get("Content-Length") or 0)
    with replacing_file(path) as stream:
        try:
            for chunk in response.iter_content(_CHUNK_BYTES):
                digest.update(chunk)
                stream.write(chunk)
                if advance and size:
                    advance(100 * stream.tell() // size)
        except requests.RequestException as error:
            raise _DamagedError("the transfer broke off") from error
        if sha256 and digest.hexdigest() != sha256:
            raise _DamagedError("it was cut short or altered (its checksum is wrong)")


def patient_session(reporter: Reporter) -> requests.Session:
    class AnnouncedRetry(Retry):
        def sleep(self, response: Any = None) -> None:
            asked = self.get_retry_after(response) if response else None
            if (seconds := asked or self.get_backoff_time()) and response:
                reporter.note_progress(
                    f"The server answered {response.status}. Waiting {seconds:.0f} s."
                )
            super().sleep(response)

    retry = AnnouncedRetry(
        _RETRIES,
        connect=2,  # without a network, say so soon
        status_forcelist=_BUSY,
        backoff_factor=_BACKOFF_SECONDS,
        raise_on_status=False,
        retry_after_max=_LONGEST_WAIT_SECONDS,
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session
