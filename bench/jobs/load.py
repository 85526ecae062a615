"""Loading VerbOcean text, a release and RDF, and dropping a resource."""

import verbgraph
from bench.inputs import described
from bench.table import Row
from bench.timing import command, timed

_NAME = "loaded"


def run(inputs):
    stored = f"{inputs.small.name}@{inputs.small.release}"
    yield Row("a release", "Python", "the demo", timed(verbgraph.load, stored, name=_NAME))
    verbgraph.drop(_NAME)

    # This gives about as many relations as VerbOcean has.
    dump, folder = inputs.published("dump", 19_000, 3_500), inputs.folder / "dump"
    verbgraph.export(dump.name, "release", folder)
    verbgraph.drop(dump.name)
    sources = (
        ("VerbOcean text", dump, folder / "verbocean.txt"),
        ("Turtle", dump, folder / "graph.ttl"),
        ("a release", inputs.built, inputs.building[0].folder),
    )
    for what, resource, path in sources:
        yield Row(what, "CLI", described(resource), **command("load", path, "--name", _NAME))
        dropping = timed(verbgraph.drop, _NAME)
    yield Row("`drop`", "Python", described(inputs.built), dropping)
