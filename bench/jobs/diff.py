"""Comparing a stored release with the published one."""

import verbgraph
from bench.inputs import described
from bench.table import Row
from bench.timing import command, timed


def run(inputs):
    def sides(resource):
        return f"{resource.name}@{resource.release}", resource.name

    for resource in (inputs.small, inputs.large):
        yield Row("`diff`", "Python", described(resource), timed(verbgraph.diff, *sides(resource)))
    yield Row("`diff`", "CLI", described(inputs.built), **command("diff", *sides(inputs.built)))
