"""A pytest plugin that keeps each worker, with its Neo4j, to about one core, and both busy.

It is loaded before anything imports Polars or NumPy, which read these variables only once.
"""

import gc
import os

ENVIRONMENT = {
    # On tables as small as the tests', more threads only wait for each other.
    "POLARS_MAX_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Java's second compiler costs more than it gives back in a few minutes of small queries.
    "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m "
    "-XX:ParallelGCThreads=1 -Xmn256m",
}

for name, value in ENVIRONMENT.items():
    os.environ.setdefault(name, value)
# Otherwise each of the tests' many subprocesses would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# With spaCy and SciPy loaded, a full collection takes as long as a small test.
gc.set_threshold(50_000)


# A worker takes a whole file at a time. Long ones go first, so that the workers end together.
_FIRST = (
    "kg/store/test_publishing.py",
    "kg/store/test_server.py",
    "test_docs.py",
    *(f"verbgraph/{folder}/" for folder in ("methods", "release", "curation", "web", "corpus")),
    "exports/",
    "queries/",
    "verbgraph/",
)
_LAST = "kg/store/test_readonly.py"  # it restarts its worker's Neo4j


def pytest_collection_modifyitems(items):
    def turn(item):
        name = item.nodeid.removeprefix("tests/")
        places = (place for place, start in enumerate(_FIRST) if name.startswith(start))
        return name.startswith(_LAST), next(places, len(_FIRST))

    items.sort(key=turn)
