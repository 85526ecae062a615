"""Neo4j's jars: fetched on first use, checked against `jars.lock`, shared between homes."""

import os
import threading
from contextlib import suppress
from importlib.resources import files
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import FileLock, Timeout

from verbgraph.kg.base.errors import ServerError, VerbgraphError
from verbgraph.kg.base.files import DRAFT_PREFIX, sha256
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.store.settings import FOLDER_VARIABLE, MIRROR_VARIABLE, URI_VARIABLE

_DOWNLOAD_THREADS = 8


class Jar(NamedTuple):
    group: str
    artifact: str
    classifier: str
    version: str
    sha256: str

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    def matches(self, path: Path) -> bool:
        return path.is_file() and sha256(path) == self.sha256


JARS = [
    Jar(*line.split(":"))
    for line in files(__package__).joinpath("jars.lock").read_text("utf-8").splitlines()
    if not line.startswith("#")
]
NEO4J_VERSION = next(jar.version for jar in JARS if jar.artifact == "neo4j")
_DOWNLOADING = f"Downloading Neo4j {NEO4J_VERSION} (once)"


def classpath(reporter: Reporter) -> list[Path]:
    """Return the server's jars, each one checked, after fetching any that is missing or damaged."""
    if given := os.environ.get(FOLDER_VARIABLE):
        folder = Path(given).resolve()
        if missing := _missing_or_damaged(folder):
            raise ServerError(
                f"{folder} lacks {len(missing)} of the jars of Neo4j {NEO4J_VERSION}, or they "
                f"are damaged; the first is {missing[0].filename}.",
                f"Copy them from another machine's cache, or unset {FOLDER_VARIABLE} to download.",
            )
    else:
        folder = _cache_folder()
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock")
        if _absent(folder) and not _is_free(lock, 0):
            with reporter.step(_DOWNLOADING, len(JARS)) as advance:
                while not _is_free(lock, 0.2):
                    advance(len(JARS) - _absent(folder))
        with lock:
            if missing := _missing_or_damaged(folder):
                _fetch_all(missing, folder, reporter)
    return [folder / jar.filename for jar in JARS]


def fetch_meanwhile() -> bool:
    """Start a download that the local server will need, and return whether there is one.

    It ends with the process. `classpath` waits for it, or tries again and says why it failed.
    """
    needs_none = os.environ.get(URI_VARIABLE) or os.environ.get(FOLDER_VARIABLE)
    if needs_none or not _absent(_cache_folder()):
        return False

    def fetch() -> None:
        with suppress(VerbgraphError, OSError):
            classpath(SILENT)

    threading.Thread(target=fetch, daemon=True).start()
    return True


def _cache_folder() -> Path:
    return platformdirs.user_cache_path("verbgraph") / f"neo4j-{NEO4J_VERSION}"


def _is_free(lock: FileLock, within_seconds: float) -> bool:
    with suppress(Timeout), lock.acquire(within_seconds):
        return True
    return False


def _absent(folder: Path) -> int:
    return sum(not (folder / jar.filename).exists() for jar in JARS)


def _missing_or_damaged(folder: Path) -> list[Jar]:
    return [jar for jar in JARS if not jar.matches(folder / jar.filename)]


def _fetch_all(jars: list[Jar], folder: Path, reporter: Reporter) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL

    from verbgraph.kg.base.downloads import download, patient_session

    repository = (os.environ.get(MIRROR_VARIABLE) or MAVEN_CENTRAL_URL).rstrip("/")
    remedy = (
        f"Or set {MIRROR_VARIABLE} to a Maven mirror, or {FOLDER_VARIABLE} to a folder of jars."
    )

    def fetch(jar: Jar) -> None:
        url = "/".join([repository, *jar.group.split("."), jar.artifact, jar.version, jar.filename])
        download(url, folder / jar.filename, jar.sha256, reporter, remedy, session=session)

    for left_by_a_killed_run in folder.glob(f"{DRAFT_PREFIX}*"):
        left_by_a_killed_run.unlink()
    # Unlike an executor's, this pool's threads do not keep a failed command from ending.
    with (
        reporter.step(_DOWNLOADING, len(jars)) as advance,
        patient_session(reporter) as session,
        ThreadPool(_DOWNLOAD_THREADS) as pool,
    ):
        for done, _ in enumerate(pool.imap(fetch, jars), 1):
            advance(done)
