"""A pytest plugin that keeps each worker, with its Neo4j, to about one core.

It is loaded before anything imports Polars or NumPy, which read these variables only once.
"""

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
