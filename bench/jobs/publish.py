"""Writing, refining, checking, storing and publishing 500,000 candidates."""

from bench.inputs import described
from bench.steps import step_rows
from bench.table import Row


def run(inputs):
    resource, spans = inputs.publishing
    whole, what = spans[0], "from candidates to the published graph"
    yield Row(what, "Python", described(resource), whole.seconds, peak=whole.peak)
    yield from step_rows(spans)
