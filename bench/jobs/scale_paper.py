"""The same as `scale`, by the paper's method."""

from bench.jobs import scale


def run(inputs):
    return scale.run(inputs, "paper")
