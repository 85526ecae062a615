"""Time every feature beside its peer, in a throwaway home, and print one Markdown table."""

import argparse
import os
import signal
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path

import verbgraph
from bench.home import scratch_home
from bench.inputs import Inputs
from bench.jobs import DEFAULT, ON_REQUEST
from bench.table import Row, Table


def job(name):
    return import_module(f"bench.jobs.{name}")


def existing(text):
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def parse_options():
    def listed(names):
        return "\n".join(f"  {name:12} {job(name).__doc__.splitlines()[0]}" for name in names)

    parser = argparse.ArgumentParser(
        "python -m bench",
        description=__doc__,
        epilog=f"jobs:\n{listed(DEFAULT)}\n\njobs that run only when named:\n{listed(ON_REQUEST)}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("jobs", nargs="*", metavar="JOB", help="the jobs to run, in place of the default ones")
    add("--corpus", type=existing, help="Croatian CoNLL-U, in place of a generated corpus")
    add("--timeml", type=existing, action="append", default=[], help="real documents to check")
    add("--size", type=float, default=1.0, help="a factor for the size of every input")
    add("--out", type=Path, default=Path("timings.md"), help="where the table is saved as it grows")
    options = parser.parse_args()
    if unknown := set(options.jobs) - {*DEFAULT, *ON_REQUEST}:
        parser.error(f"there is no job {min(unknown)}; --help lists them")
    if not options.size > 0:
        parser.error("--size must be more than 0")
    return options


def run(name, inputs, table):
    """Return whether the job ended well. One that fails does not cost the others their turn."""
    began = time.perf_counter()
    try:
        verbgraph.db_start()
        for row in job(name).run(inputs):
            table.add(name, row)
    except Exception as error:
        traceback.print_exc()
        table.add(name, Row(f"FAILED: {error!r:.200}"))
        return False
    print(f"({name} took {time.perf_counter() - began:.0f} s)", file=sys.stderr)
    return True


def main():
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that Neo4j is stopped
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed command does not compile itself
    with scratch_home() as folder, options.out.open("w", encoding="utf-8") as saved:
        inputs = Inputs(folder / "inputs", options.corpus, options.timeml, options.size)
        table = Table(sys.stdout, saved)
        ended_well = [run(name, inputs, table) for name in options.jobs or DEFAULT]
        table.close("a given corpus" if options.corpus else "a generated corpus")
    return 0 if all(ended_well) else 1


if __name__ == "__main__":
    sys.exit(main())
