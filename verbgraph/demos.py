"""The small made-up corpora that come with the package."""

from importlib.resources import as_file, files

from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.pipeline import build
from verbgraph.results import BuildSummary


def demo(*, reporter: Reporter = SILENT) -> BuildSummary:
    """Build the small bundled Croatian corpus as resource `demo`."""
    with as_file(files(__package__) / "data" / "demo.conllu") as corpus:
        return build(corpus, "hr", name="demo", reporter=reporter)
