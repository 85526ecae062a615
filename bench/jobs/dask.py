"""Counting on two Dask workers that share this machine."""

from functools import partial

from bench.inputs.corpora import counter
from bench.table import Beside, Row
from bench.timing import medians


def run(inputs):
    from distributed import LocalCluster

    count = counter(inputs.part(2_000_000))
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        on_cluster = partial(count, scheduler=cluster.scheduler_address)
        tokens = on_cluster()
        seconds, local = medians(on_cluster, count)
    size, done = f"{tokens:,} tokens", (tokens, "tokens")
    yield Row("count on two workers", "Python", size, seconds, Beside("on threads", local), done)
