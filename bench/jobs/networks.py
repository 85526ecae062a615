"""`communities` and `centrality`, which are NetworkX's."""

from bench.inputs import described
from bench.table import Row
from bench.timing import command


def run(inputs):
    for resource in (inputs.small, inputs.built):
        for name in ("communities", "centrality"):
            yield Row(f"`{name}`", "CLI", described(resource), **command(name, resource.name))
