"""Collocations for the graph, and a concordance for the home."""

from functools import partial

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.schema.usage import COLLOCATION
from verbgraph.kg.usage.tables import write_concordance
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.methods.steps import StepResult, UsesStep
from verbgraph.settings import Settings

_PARTS_NAMED = 6


def supports(pack: LanguagePack, settings: Settings) -> bool:
    return True


def prepare(pack: LanguagePack, settings: Settings, reporter: Reporter) -> UsesStep:
    return UsesStep(None, partial(_collocations, reporter))


def for_release(pack: LanguagePack, settings: Settings) -> Settings:
    return settings


def _collocations(reporter: Reporter, counts: Counts, lexicon: Lexicon, uses: Uses) -> StepResult:
    with reporter.step("Writing the concordance"):
        tables = write_concordance(uses, lexicon.verbs.words["lemma"])
    edges, parts = tables[COLLOCATION.name], uses.parts["part"].to_list()
    summary = {"usage": f"{len(edges):,} collocations of {edges['source'].n_unique():,} verbs"}
    if len(parts) > 1:
        rest = f" and {len(parts) - _PARTS_NAMED:,} more" if len(parts) > _PARTS_NAMED else ""
        summary["parts"] = ", ".join(parts[:_PARTS_NAMED]) + rest
    return StepResult(tables, summary, concordance=uses.folder)
