"""Neo4j's jars: fetched on first use, checked against `jars.lock`, shared between homes."""

import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import FileLock

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.files import DRAFT_PREFIX, sha256
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.store.settings import FOLDER_VARIABLE, MIRROR_VARIABLE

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
        folder = platformdirs.user_cache_path("verbgraph") / f"neo4j-{NEO4J_VERSION}"
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            if missing := _missing_or_damaged(folder):
                _fetch_all(missing, folder, reporter)
    return [folder / jar.filename for jar in JARS]


def _missing_or_damaged(folder: Path) -> list[Jar]:
    return [jar for jar in JARS if not jar.matches(folder / jar.filename)]


def _fetch_all(jars: list[Jar], folder: Path, reporter: Reporter) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL

    from verbgraph.kg.base.downloads import download

    repository = (os.environ.get(MIRROR_VARIABLE) or MAVEN_CENTRAL_URL).rstrip("/")
    remedy = (
        f"Or set {MIRROR_VARIABLE} to a Maven mirror, or {FOLDER_VARIABLE} to a folder of jars."
    )

    def fetch(jar: Jar) -> None:
        url = "/".join([repository, *jar.group.split("."), jar.artifact, jar.version, jar.filename])
        download(url, folder / jar.filename, jar.sha256, reporter, remedy)

    for left_by_a_killed_run in folder.glob(f"{DRAFT_PREFIX}*"):
        left_by_a_killed_run.unlink()
    with (
        reporter.step(f"Downloading Neo4j {NEO4J_VERSION} (once)", len(jars)) as advance,
        ThreadPoolExecutor(_DOWNLOAD_THREADS) as pool,
    ):
        for done, _ in enumerate(pool.map(fetch, jars), 1):
            advance(done)
