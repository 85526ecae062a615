"""Verb communities and centrality, from NetworkX."""

from collections.abc import Sequence

import networkx as nx
import polars as pl

from verbgraph.kg.base.errors import require_one_of
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.release.current import current_release


def communities(
    name: str, *, relations: Sequence[str] = (), reporter: Reporter = SILENT
) -> pl.DataFrame:
    """Return `community, size, verbs`: Louvain communities, by default of similar verbs."""
    network = _network(name, relations or ["similarity"], reporter)
    found = nx.community.louvain_communities(network, seed=0) if len(network) else []
    groups = [sorted(group, key=lambda verb: (-network.degree[verb], verb)) for group in found]
    groups.sort(key=lambda group: (-len(group), group))
    table = pl.DataFrame({"verbs": groups}, {"verbs": pl.List(pl.String)})
    return table.select(pl.col("verbs").list.len().alias("size"), "verbs").with_row_index(
        "community", 1
    )


def centrality(
    name: str, *, relations: Sequence[str] = (), reporter: Reporter = SILENT
) -> pl.DataFrame:
    """Return `verb, pagerank, neighbours`, most central first. By default every relation counts."""
    network = _network(name, relations or list(RELATIONS), reporter)
    rows = [(verb, rank, network.degree[verb]) for verb, rank in nx.pagerank(network).items()]
    table = pl.DataFrame(
        rows, {"verb": pl.String, "pagerank": pl.Float64, "neighbours": pl.Int64}, orient="row"
    )
    return table.sort(-pl.col("pagerank").round(12), "verb")


def _network(name: str, relations: Sequence[str], reporter: Reporter) -> "nx.Graph[str]":
    """Join two verbs once if any of the relations does. Scores of different kinds do not add up,
    so links are not weighted."""
    for relation in relations:
        require_one_of("relation", relation, RELATIONS)
    edges = current_release(name, reporter, scores_only=True).relations()
    return nx.Graph(
        edges.filter(pl.col("relation").is_in(relations)).select("verb1", "verb2").rows()
    )
