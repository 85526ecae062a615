"""The graph checks, on resources and on single documents of 5,000 links in hard shapes."""

import json
import random
from functools import partial
from itertools import combinations, islice

import verbgraph
from bench.inputs import described
from bench.table import Row
from bench.timing import command, medians, timed

_NAME = "checked"
_KINDS = ("BEFORE", "AFTER", "DURING", "COVERS", "EQUALS", "OVERLAP")


def shapes(links):
    def ring(kind, closing):
        return [*((n, n + 1, kind) for n in range(links - 1)), (links - 1, 0, closing)]

    rng = random.Random(0)
    pairs = list(islice(combinations(range(int((2 * links) ** 0.5) + 1), 2), links))
    return {
        "dense, of random types": [(a, b, rng.choice(_KINDS)) for a, b in pairs],
        "a chain, backwards": ring("AFTER", "BEFORE"),
        "a ring": ring("BEFORE", "BEFORE"),
        "a ring of DURING": ring("DURING", "DURING"),
        "sparse": [(*rng.sample(range(links // 2), 2), rng.choice(_KINDS)) for _ in pairs],
    }


def document(links, path):
    size = max(max(a, b) for a, b, _ in links) + 1
    record = {
        "text": "Went on. " * size,
        "events": [{"start": 9 * n, "end": 9 * n + 4} for n in range(size)],
        "relations": [{"source": a, "target": b, "type": kind} for a, b, kind in links],
    }
    path.write_text(json.dumps(record))
    return path


def loaded_and_checked(path):
    return timed(verbgraph.load, path, name=_NAME), timed(verbgraph.check, _NAME)


def run(inputs):
    for resource in (inputs.small, inputs.built, inputs.large):
        (seconds,) = medians(partial(verbgraph.check, resource.name))
        yield Row("`check`", "Python", described(resource), seconds)
    yield Row("`check`", "CLI", described(inputs.built), **command("check", inputs.built.name))

    links = inputs.scaled(5_000, least=20)
    times = {
        shape: loaded_and_checked(document(own, inputs.folder / "shape.jsonl"))
        for shape, own in shapes(links).items()
    }
    for place, what in enumerate(("`load`", "`check`")):
        seconds, shape = max((own[place], shape) for shape, own in times.items())
        what = f"{what} of the worst of {len(times)} shapes: {shape}"
        yield Row(what, "Python", f"a document of {links:,} links", seconds)
    for path in inputs.timeml:
        loading, checking = loaded_and_checked(path)
        (found,) = (resource for resource in verbgraph.resources() if resource.name == _NAME)
        size = f"{path.name}: {found.documents:,} documents, {found.links:,} links"
        yield Row("`load`", "Python", size, loading)
        yield Row("`check`", "Python", size, checking)
    verbgraph.drop(_NAME)
