"""Neo4j's jars: fetched on first use, checked against `jars.lock`, shared between homes."""

import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import FileLock
from jgo.maven import MavenContext
from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.store.settings import FOLDER_VARIABLE, MIRROR_VARIABLE

_DOWNLOAD_THREADS = 8
_TIMEOUT_SECONDS = 60
_ATTEMPTS = 3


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
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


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
    # jgo writes straight to its final name, so it gets a scratch folder and a jar moves into
    # the cache only when its sum is right.
    scratch = folder / "partial"
    mirror = os.environ.get(MIRROR_VARIABLE)
    maven = MavenContext(
        repo_cache=scratch,
        remote_repos={"mirror": mirror.rstrip("/")} if mirror else None,
        timeout=_TIMEOUT_SECONDS,
    )
    with (
        reporter.step(f"Downloading Neo4j {NEO4J_VERSION} (once)", len(jars)) as advance,
        ThreadPoolExecutor(_DOWNLOAD_THREADS) as pool,
    ):
        for done, _ in enumerate(pool.map(lambda jar: _fetch(jar, maven, folder), jars), 1):
            advance(done)
    shutil.rmtree(scratch)


def _fetch(jar: Jar, maven: MavenContext, folder: Path) -> None:
    component = maven.project(jar.group, jar.artifact).at_version(jar.version)
    artifact = component.artifact(classifier=jar.classifier)
    for _ in range(_ATTEMPTS):
        (maven.repo_cache / component.path_prefix / jar.filename).unlink(missing_ok=True)
        try:
            download = artifact.resolve()
        except RuntimeError:
            reason = "the repository does not offer it, or refused"
        except OSError as error:
            # A request's own message is long and may repeat a mirror's credentials.
            reason = error.strerror or f"the transfer broke off ({type(error).__name__})"
        else:
            if jar.matches(download):
                download.replace(folder / jar.filename)
                return
            reason = "it was cut short or altered (its checksum is wrong)"
    raise ServerError(
        f"The download of Neo4j failed at {jar.filename}: {reason}.",
        "Check the network and run the command again: finished files are kept. Or set "
        f"{MIRROR_VARIABLE} to a Maven mirror, or {FOLDER_VARIABLE} to a folder of the jars.",
    )
