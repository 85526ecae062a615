"""The small made-up corpora that come with the package."""

from pathlib import Path

from verbgraph.kg.base.errors import require_one_of
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.store.connection import warm_up
from verbgraph.kg.store.jars import fetch_meanwhile
from verbgraph.results import BuildSummary

# For each language, the resource's name and its corpus in `data/`.
_DEMOS = {"hr": ("demo", "demo.conllu"), "en": ("demo-en", "demo-en")}


def demo(lang: str = "hr", *, reporter: Reporter = SILENT) -> BuildSummary:
    """Build a small made-up corpus: Croatian as resource `demo`, or English as `demo-en`.

    The texts were written to show what verbgraph does, so they are no evidence about a language.
    """
    require_one_of("language of a demo", lang, _DEMOS)
    name, corpus = _DEMOS[lang]
    # Neo4j takes longest, so it is downloaded while the methods load, and starts while they work.
    if not (is_downloading := fetch_meanwhile()):
        warm_up(reporter)
    from verbgraph.pipeline import build

    if is_downloading:
        warm_up(reporter)
    return build(Path(__file__).with_name("data") / corpus, lang, name=name, reporter=reporter)
