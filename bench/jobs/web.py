"""Each page of `serve`, warm, and 20 clients at once."""

import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from urllib.parse import quote

import httpx

from bench.inputs import described
from bench.inputs.values import usage_values, values_for
from bench.table import Row, duration, goal
from bench.timing import VERBGRAPH, timed, warm

_CLIENTS = 20
_PAGES = {
    "home": "/",
    "search": "/api/search?q={prefix}",
    "a verb": "/verb?resource={resource}&lemma={lemma}",
    "an entry with senses": "/verb?resource={resource}&lemma={commonest}",
    "a sketch": "/sketch?resource={resource}&lemma={commonest}",
    "lines": "/uses?resource={resource}&lemma={commonest}",
    "lines, sorted by context": "/uses?resource={resource}&lemma={commonest}&sort=left&page=2",
    "a contrast": "/contrast?resource={resource}&lemma={commonest}&other={second}",
    "key verbs": "/compare?a={part1}&b={part2}",
    "a verb in two parts": "/compare?a={part1}&b={part2}&verb={commonest}",
    "counterparts": "/counterparts?resource={resource}&lemma={commonest}&other={foreign}",
    "nouns": "/nouns?resource={resource}",
    "a cluster": "/cluster?resource={resource}&cluster={cluster}",
    "a noun": "/noun?resource={resource}&lemma={noun}",
    "a pair": "/pair?resource={resource}&verb1={lemma1}&verb2={lemma2}",
    "review": "/review?resource={resource}",
    "review's queue": "/api/review?resource={resource}",
    "documents": "/documents?resource={resource}",
    "a document": "/document?resource={resource}&id={document}",
    "releases": "/releases",
    "a diff": "/releases/diff?old={resource}@{release}&new={resource}",
    "a Cypher query": "/query?resource={resource}&named=similar&lemma={lemma}",
    "a SPARQL query": "/query?resource={resource}&named=similar&lemma={lemma}&language=sparql",
    "`/sparql`": "/sparql/{resource}?query={sparql}",
}
_SPARQL = "SELECT ?lemma WHERE { ?verb a vg:Verb ; vg:lemma ?lemma } LIMIT 100"


@contextmanager
def serving():
    """Yield a maker of clients. The server has its own process, as the clients need this one."""
    serve = [*VERBGRAPH, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address, _, token = server.stdout.readline().decode().strip().partition("?token=")
            if not token:
                raise RuntimeError("verbgraph serve did not start")
            headers = {"Authorization": f"Bearer {token}"}
            # Plain HTTP on loopback needs no certificates and no proxy.
            options = {"timeout": 600, "trust_env": False, "verify": False}
            yield partial(httpx.Client, base_url=address, headers=headers, **options)
        finally:
            server.terminate()


def pages(values):
    """Return the pages that these values can fill."""
    quoted, found = {key: quote(value, safe="") for key, value in values.items()}, {}
    for title, page in _PAGES.items():
        with suppress(KeyError):
            found[title] = page.format(**quoted)
    return found


def fetch(client, url):
    client.get(url).raise_for_status()


def visit(make_client, urls):
    """Return each request's seconds, and whether it failed."""
    with make_client() as client:
        found = []
        for url in urls:
            began, failed = time.perf_counter(), True
            with suppress(httpx.HTTPError):
                fetch(client, url)
                failed = False
            found.append((time.perf_counter() - began, failed))
        return found


def crowd(make_client, urls):
    began = time.perf_counter()
    with ThreadPoolExecutor(_CLIENTS) as pool:
        visits = pool.map(partial(visit, make_client), [urls] * _CLIENTS)
        times, failures = zip(*(request for own in visits for request in own), strict=True)
    rate = len(times) / (time.perf_counter() - began)
    note = f"{sum(failures)} errors in {len(times)} requests; {rate:.0f} requests/s"
    return {"seconds": statistics.median(times), "note": f"{note}; at most {duration(max(times))}"}


def run(inputs):
    asked = {
        inputs.english: usage_values(inputs.english, inputs.built),
        inputs.built: usage_values(inputs.built, inputs.english),
        inputs.large: values_for(inputs.large),
    }
    with serving() as make_client, make_client() as client:
        for resource, values in asked.items():
            row = partial(Row, through="web", input=described(resource))
            urls = pages(values | {"release": resource.release, "sparql": _SPARQL})
            for title, url in urls.items():
                first, seconds = timed(fetch, client, url), warm(partial(fetch, client, url))
                yield row(title, seconds=seconds, beside=goal(0.1), note=f"first {duration(first)}")
            what = f"those pages for {_CLIENTS} clients at once, median"
            yield row(what, **crowd(make_client, list(urls.values())))
        for resource in asked:
            url = f"/releases/download?release={resource.name}&format=tsv"
            yield Row("a download as TSV", "web", described(resource), timed(fetch, client, url))
