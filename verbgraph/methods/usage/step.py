"""Collocations for the graph, and a concordance for the home."""

from functools import partial

from verbgraph.kg.base.errors import InputError, use_one_of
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
    return UsesStep(None, partial(_collocations, settings.part_by, reporter))


def for_release(pack: LanguagePack, settings: Settings) -> Settings:
    return settings


def _collocations(
    part_by: str | None, reporter: Reporter, counts: Counts, lexicon: Lexicon, uses: Uses
) -> StepResult:
    if part_by:
        _require_key(part_by, counts)
    with reporter.step("Writing the concordance"):
        tables = write_concordance(uses, lexicon.verbs.words["lemma"])
    edges, parts = tables[COLLOCATION.name], uses.parts["part"].to_list()
    summary = {"usage": f"{len(edges):,} collocations of {edges['source'].n_unique():,} verbs"}
    if len(parts) > 1:
        rest = f" and {len(parts) - _PARTS_NAMED:,} more" if len(parts) > _PARTS_NAMED else ""
        summary["parts"] = ", ".join(parts[:_PARTS_NAMED]) + rest
    return StepResult(tables, summary, concordance=uses.folder)


def _require_key(key: str, counts: Counts) -> None:
    keys = counts.scan("keys").unique().collect()["key"].sort().to_list()
    if key not in keys:
        raise InputError(
            f"No document of the corpus has the metadata key '{key}'.",
            use_one_of(keys) if keys else "Leave `part_by=` out: the corpus has no metadata.",
        )
