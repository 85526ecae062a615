"""Looking up a cluster of nouns or a noun, with the verbs that take it."""

from dataclasses import dataclass
from typing import Any

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_lemma
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, resource_names
from verbgraph.notebook.tables import Page
from verbgraph.queries import LIBRARY, LOOKUPS
from verbgraph.release.reading import read_whole

_ALL_ROWS = 10**9


@dataclass(frozen=True)
class ClusterNoun:
    noun: str
    weight: float  # how near it is to the cluster's centre, up to 1
    count: int | None  # how often it fills the cluster's slot
    type: str | None


@dataclass(frozen=True)
class ClusterVerb:
    verb: str
    count: int
    share: float  # of the verb's nouns in this slot
    nouns: str | None  # those of the cluster that the verb takes most often


@dataclass(frozen=True)
class ClusterPage(Page):
    """One cluster in one resource. Its nouns and verbs come most frequent first."""

    resource: str
    cluster: str
    slot: str
    type: str | None  # the semantic type of most of its nouns
    label: str
    size: int | None
    nouns: tuple[ClusterNoun, ...]
    verbs: tuple[ClusterVerb, ...]


@dataclass(frozen=True)
class NounCluster:
    cluster: str
    slot: str
    type: str | None
    label: str
    count: int | None  # how often the noun fills the slot


@dataclass(frozen=True)
class NounVerb:
    verb: str
    slot: str
    count: int


@dataclass(frozen=True)
class NounPage(Page):
    """One noun in one resource, with the verbs that take it most often."""

    resource: str
    lemma: str
    frequency: int | None
    type: str | None
    type_basis: str | None  # predicted from the corpus, or the source of the noun's label
    clusters: tuple[NounCluster, ...]
    verbs: tuple[NounVerb, ...]


def cluster(cluster: str, *, name: str | None = None, reporter: Reporter = SILENT) -> ClusterPage:
    """Return a cluster, such as object-01, of resource `name` or else of the largest one."""

    def read(now: Published) -> ClusterPage:
        about = find_cluster(graph, resource := resource_names(now, name)[0], cluster)
        given = {"resource": resource, "cluster": about["cluster"]}
        nouns = [ClusterNoun(**row) for row in _rows(graph, "cluster-nouns", given)]
        return ClusterPage(
            resource=resource,
            nouns=tuple(sorted(nouns, key=lambda noun: -(noun.count or 0))),
            verbs=tuple(ClusterVerb(**row) for row in _rows(graph, "verbs-taking", given)),
            **about,
        )

    with connect(reporter) as graph:
        return read_whole(graph, read)


def noun(lemma: str, *, name: str | None = None, reporter: Reporter = SILENT) -> NounPage:
    """Return a noun of resource `name`, or else of the largest one that has it."""

    def read(now: Published) -> NounPage:
        about = find_noun(graph, resource_names(now, name), lemma)
        given = {"resource": about["resource"], "noun": about["lemma"]}
        return NounPage(
            clusters=tuple(NounCluster(**row) for row in _rows(graph, "noun-clusters", given)),
            verbs=tuple(NounVerb(**row) for row in _rows(graph, "noun-verbs", given)),
            **about,
        )

    with connect(reporter) as graph:
        return read_whole(graph, read)


def find_cluster(graph: Graph, resource: str, typed: str) -> dict[str, Any]:
    for row in graph.read(LOOKUPS["cluster-named"].text, resource=resource, cluster=typed):
        return row
    raise NotFoundError(
        f"There is no cluster '{typed}' in {resource}.",
        f"`verbgraph query clusters resource={resource}` lists them.",
    )


def nouns_of_cluster(graph: Graph, resource: str, typed: str) -> tuple[str, list[str]]:
    """Return a cluster's slot and its nouns."""
    about = find_cluster(graph, resource, typed)
    rows = _rows(graph, "cluster-nouns", {"resource": resource, "cluster": about["cluster"]})
    return about["slot"], [row["noun"] for row in rows]


def find_noun(graph: Graph, resources: list[str], typed: str) -> dict[str, Any]:
    """Return the noun as the first of the resources has it that does."""
    rows = graph.read(LOOKUPS["noun-named"].text, noun=as_lemma(typed))
    for row in (row for resource in resources for row in rows if row["resource"] == resource):
        return row
    raise NotFoundError(
        f"'{typed}' is not a noun of {', '.join(resources)}.",
        "Give its dictionary form. Names are left out, and so are nouns that verbs seldom take. "
        "`verbgraph query nouns` lists the commonest.",
    )


def _rows(graph: Graph, query: str, given: dict[str, Any]) -> list[dict[str, Any]]:
    return graph.read(LIBRARY[query].text, limit=_ALL_ROWS, **given)
