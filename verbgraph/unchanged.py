"""Telling that a draft would only give the published release again."""

import hashlib

from kg.progress import Reporter
from kg.release import Release
from kg.schema import GRAPH_FORMAT, kinds
from kg.store.connection import Graph
from kg.store.reads import about_of, read_release
from kg.store.releases import published
from verbgraph.refinement import steps_of


def recipe_of(draft: Release) -> str:
    """Return a checksum of all that decides a release: the draft, its curation and the rules."""
    rules = [(step.name, step.text) for step in steps_of(draft.about.method)]
    stated = (GRAPH_FORMAT, draft.about.to_json("release", "created"), rules, draft.counts())
    digest = hashlib.sha256(repr(stated).encode())
    for kind in kinds():
        # Another version of Polars may hash otherwise, which only costs one more publishing.
        digest.update(draft.table(kind).hash_rows().to_numpy().tobytes())
    return digest.hexdigest()


def still_published(graph: Graph, name: str, recipe: str, reporter: Reporter) -> Release | None:
    """Return the published release, if this recipe made it and nobody has edited it in Neo4j."""
    for resource in published(graph):
        if (resource["name"], resource.get("recipe")) == (name, recipe):
            with reporter.step("Comparing with the published release"):
                release = read_release(graph, resource["build"], about_of(resource))
                if release.identified().about.release == resource["release"]:
                    return release
    return None
