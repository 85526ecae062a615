"""Recognising a build that would only give the published release again, so as not to write it."""

import hashlib

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import GRAPH_FORMAT, kinds
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import published
from verbgraph.release.refinement import steps_of


def fingerprint_of(draft: Release) -> str:
    """Return a checksum of all that decides a release: the draft, its curation and the rules."""
    rules = [(step.name, step.text) for step in steps_of(draft.about.method)]
    stated = (GRAPH_FORMAT, draft.about.to_json("release", "created"), rules, draft.counts())
    digest = hashlib.sha256(repr(stated).encode())
    for kind in kinds():
        # Another version of Polars may hash otherwise, which only costs one more publishing.
        digest.update(draft.table(kind).hash_rows().to_numpy().tobytes())
    return digest.hexdigest()


def still_published(
    graph: Graph, name: str, fingerprint: str, reporter: Reporter
) -> Release | None:
    """Return the published release, if it has this fingerprint and was not edited in Neo4j."""
    for resource in published(graph):
        if (resource.name, resource.fingerprint) == (name, fingerprint):
            with reporter.step("Comparing with the published release"):
                release = read_release(graph, resource.build, resource.about)
                if release.identified().about.release == resource.release:
                    return release
    return None
