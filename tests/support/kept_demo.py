"""Building the demo again only after a test has changed it."""

from tests.support.corpora import forget_everything, home_folders, paper_demo


class KeptDemo:
    def __init__(self, home):
        self._home, self._as_built, self.summary = home, None, None

    def restore(self, graph):
        """Leave the graph and the home as a build of the demo in empty ones would."""
        if self._state() != self._as_built:
            forget_everything(graph, self._home)
            self.summary = paper_demo()
            self._as_built = self._state()

    def _state(self):
        # Neo4j appends each write to this log before it confirms it.
        logs = list(self._home.glob("neo4j/data/transactions/neo4j/neostore.transaction.db.*"))
        assert logs
        files = (path for folder in home_folders(self._home) for path in folder.rglob("*"))
        return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in (*logs, *files)}
