"""Reading the published release of a resource, whole."""

from collections.abc import Collection

from exports.ranking import MARKS, RANKED
from kg.progress import Reporter
from kg.release import Release
from kg.schema.verbs import RELATIONS
from kg.store.connection import connect
from kg.store.reads import about_of, read_release
from kg.store.releases import Published, read_whole
from verbgraph.names import find_resource


def current_release(
    name: str, reporter: Reporter, scores_only: bool = False, tables: Collection[str] | None = None
) -> Release:
    """Read `tables`: by default all, or with `scores_only` the verb relations."""
    tables = tables or (RELATIONS if scores_only else None)

    def read(now: Published) -> Release:
        resource = find_resource(now, name)
        unused = () if resource["decisions"] else MARKS
        properties = set(RANKED).difference(unused) if scores_only else None
        return read_release(graph, resource["build"], about_of(resource), tables, properties)

    with connect(reporter) as graph, reporter.step("Reading from Neo4j"):
        return read_whole(graph, read)
