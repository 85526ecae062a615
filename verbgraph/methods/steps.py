"""What a step of a build is. Each is the module `methods/NAME/step.py`, for a name in `STEPS`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from importlib import import_module
from operator import call
from pathlib import Path
from typing import Any, Protocol, cast

import polars as pl
from threadpoolctl import threadpool_limits

from verbgraph.corpus.count import CountedCorpus
from verbgraph.corpus.job import Job
from verbgraph.corpus.words import counts_of, job_with_words, use_counter
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.words.counters import Counter, Counts, Tables
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.settings import STEPS, Settings

# Each step adds its memory, and one of them takes about as long as all the others.
_STEPS_AT_ONCE = 2


@dataclass(frozen=True)
class StepResult:
    """What a step adds to a release, and to the build's summary."""

    tables: Tables  # by the name of their kind in the schema
    summary: dict[str, str]  # a heading, and the line that the summary prints beside it
    figures: dict[str, Any] = field(default_factory=dict)  # values for fields of `BuildSummary`
    settings: dict[str, str] = field(default_factory=dict)  # those that the step itself settled
    concordance: Path | None = None  # a folder for the home to keep beside the release


@dataclass(frozen=True)
class Step:
    counter: Counter  # what to count in each shard
    finish: Callable[[Counts, Lexicon], StepResult]
    needs_verbs: bool = True  # whether a corpus without a frequent verb is of no use to it


@dataclass(frozen=True)
class UsesStep:
    """A step that reads the table of uses, which is counted once however many steps do."""

    counter: Counter | None  # what else to count
    finish: Callable[[Counts, Lexicon, Uses], StepResult]
    needs_verbs: bool = True
    # The verbs that it lists for the graph and for the steps after it, if not the frequent ones.
    verbs: Callable[[Lexicon], pl.DataFrame] | None = None


Steps = dict[str, Step | UsesStep]


class StepModule(Protocol):
    def supports(self, pack: LanguagePack, settings: Settings) -> bool:
        """Tell whether the pack, or a file that the settings name, has what the step needs."""

    def prepare(
        self, pack: LanguagePack, settings: Settings, reporter: Reporter
    ) -> Step | UsesStep:
        """Read the step's tables and models, so that a bad one is refused before the long part."""

    def for_release(self, pack: LanguagePack, settings: Settings) -> Settings:
        """Make the step's settings fit to publish: a path would tell of the user's folders."""


def prepare_steps(pack: LanguagePack, settings: Settings, reporter: Reporter) -> Steps:
    """Return the steps that were asked for, or else all that the pack supports."""
    names = [name for name in STEPS if name in (settings.steps or STEPS)]
    supported = [name for name in names if _module(name).supports(pack, settings)]
    if settings.steps and (lacking := [name for name in names if name not in supported]):
        raise InputError(
            f"The {pack.name} pack has no data for the step '{lacking[0]}'.",
            "Leave it out of `steps=`, or add its files to "
            + ("a pack from `verbgraph pack new`." if pack.is_universal else f"{pack.folder}."),
        )
    return {name: _module(name).prepare(pack, settings, reporter) for name in supported}


def job_for(steps: Steps, pack: LanguagePack, settings: Settings) -> Job:
    """Return what one pass over the corpus must count for these steps."""
    counters = {name: step.counter for name, step in steps.items() if step.counter}
    return job_with_words(
        pack, counters | (use_counter(pack, settings) if need_uses(steps) else {})
    )


def need_uses(steps: Steps) -> bool:
    return any(isinstance(step, UsesStep) for step in steps.values())


def finish_steps(
    steps: Steps, counted: CountedCorpus, lexicon: Lexicon, uses: Uses | None, reporter: Reporter
) -> tuple[list[StepResult], Lexicon]:
    """Run the steps side by side. Return their results in order, and the words that they list."""
    work: list[Callable[[], StepResult]] = []
    for name, step in steps.items():
        if isinstance(step, Step):
            work.append(partial(step.finish, counted.counts[name], lexicon))
        else:
            assert uses
            work.append(partial(step.finish, counts_of(name, counted), lexicon, uses))
            lexicon = lexicon.listing(step.verbs(lexicon)) if step.verbs else lexicon
    if uses:
        # The first reader draws the sample, and two must not do that at once.
        with reporter.step("Drawing a sample of each verb's uses"):
            next(uses.samples(), None)
    # With one thread for each matrix product, a sum has one order, and so the release's id does
    # not depend on the cores.
    with threadpool_limits(1), ThreadPoolExecutor(_STEPS_AT_ONCE) as pool:
        return list(pool.map(call, work)), lexicon


def recorded_settings(
    pack: LanguagePack, settings: Settings, results: list[StepResult]
) -> dict[str, Any]:
    """Return the settings as a release records them."""
    for name in STEPS:
        settings = _module(name).for_release(pack, settings)
    recorded = asdict(settings)
    del recorded["sample_above"]  # a release records the sample's size, if there was one
    if settings.part_by is None:
        del recorded["part_by"]  # so that a build without it has the id that it always had
    return recorded | {key: value for r in results for key, value in r.settings.items()}


def _module(name: str) -> StepModule:
    return cast(StepModule, import_module(f"{__package__}.{name}.step"))
