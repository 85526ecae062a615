"""Reading the published release of a resource, whole."""

from collections.abc import Collection

from verbgraph.exports.ranking import MARKS, RANKED
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import Published, find_resource
from verbgraph.release.reading import note_unapplied, read_whole


def current_release(
    name: str, reporter: Reporter, scores_only: bool = False, tables: Collection[str] | None = None
) -> Release:
    """Read `tables`: by default all, or with `scores_only` the verb relations."""
    tables = tables or (RELATIONS if scores_only else None)

    def read(now: Published) -> Release:
        resource = find_resource(now, name)
        note_unapplied(resource, reporter)
        unused = () if resource.decisions else MARKS
        properties = set(RANKED).difference(unused) if scores_only else None
        return read_release(graph, resource.build, resource.about, tables, properties)

    with connect(reporter) as graph, reporter.step("Reading from Neo4j"):
        return read_whole(graph, read)
