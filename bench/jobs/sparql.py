"""Indexing for SPARQL, and the named SPARQL queries beside rdflib's engine."""

import shutil
import statistics
from functools import partial

import verbgraph
from bench.inputs import described
from bench.inputs.values import calls, values_for
from bench.table import Row, peer
from bench.timing import capped, command, medians, timed, warm
from verbgraph.kg.base.home import home
from verbgraph.queries import LIBRARY, SPARQL
from verbgraph.querying.sparql import twin_text

_PATIENCE_SECONDS = 2
_OPPOSITES = 'SELECT ?verb {{ [] vg:lemma "{lemma}" ; vg:oppositeOf/vg:lemma ?verb }}'
_EVERYTHING = "ASK { ?s ?p ?o }"


def texts(resource):
    given = calls({name: LIBRARY[name] for name in SPARQL}, values_for(resource))
    return {name: twin_text(name, own) for name, own in given.items()}


def our_times(resource):
    with verbgraph.open_sparql(resource.name) as session:
        return {n: warm(partial(session.query, text), 3) for n, text in texts(resource).items()}


def beside_rdflib(resource):
    row = partial(Row, through="SPARQL", input=described(resource))
    indexing, parsed = timed(verbgraph.sparql, resource.name, _EVERYTHING), []
    parsing = timed(lambda: parsed.append(verbgraph.to_rdflib(resource.name, whole=True)))
    (graph,) = parsed
    done = len(graph), "triples"
    yield row(
        "index all of it, once",
        seconds=indexing,
        beside=peer("rdflib's parser", parsing),
        done=done,
    )
    ours = our_times(resource)
    theirs = {
        name: min(capped(lambda t=text: list(graph.query(t)), _PATIENCE_SECONDS) for _ in range(2))
        for name, text in texts(resource).items()
    }
    ranked = sorted(ours, key=lambda name: theirs[name] / ours[name])
    for place, name in {"median": ranked[len(ranked) // 2], "least": ranked[0]}.items():
        what = f"the {place} lead of {len(ours)} queries, `{name}`"
        yield row(what, seconds=ours[name], beside=peer("rdflib", theirs[name]))


def as_first_query(resource, what, *words):
    """Time a query that finds no index, and tell how large an index it leaves."""
    stores = home() / "sparql" / resource.name
    shutil.rmtree(stores, ignore_errors=True)
    measured = command("sparql", resource.name, *words)
    note = f"{sum(file.stat().st_size for file in stores.rglob('*')) / 1e6:,.0f} MB on disk"
    return Row(f"a first query: {what}", "CLI", described(resource), note=note, **measured)


def alone(resource):
    row = partial(Row, through="SPARQL", input=described(resource))
    lemma = values_for(resource)["lemma"]
    yield as_first_query(resource, "a verb's opposites", _OPPOSITES.format(lemma=lemma))
    for name in ("similar", "takes"):
        yield as_first_query(resource, f"`{name}`", name, f"lemma={lemma}")
    yield as_first_query(resource, "one that needs every triple", _EVERYTHING)
    times = our_times(resource)
    slowest = max(times, key=times.get)
    yield row(f"the median of {len(times)} queries", seconds=statistics.median(times.values()))
    yield row(f"at most, `{slowest}`", seconds=times[slowest])
    words = ("sparql", resource.name, "opposites", f"lemma={lemma}")
    yield Row("`sparql`", "CLI", described(resource), *medians(partial(command, *words)))


def run(inputs):
    yield from beside_rdflib(inputs.sample)
    yield from alone(inputs.built)
