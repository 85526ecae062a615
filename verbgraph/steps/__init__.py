"""The steps of a build. Each is a module with the functions of `Step`, named in `STEPS`."""

from importlib import import_module
from typing import Protocol, cast

from kg.counting import Counter, Counts
from kg.errors import InputError
from kg.lang import LanguagePack
from kg.progress import Reporter
from kg.words.lexicon import Lexicon
from verbgraph.settings import STEPS, Settings
from verbgraph.steps.found import Found


class Step(Protocol):
    def supports(self, pack: LanguagePack, settings: Settings) -> bool: ...

    def counter(self, pack: LanguagePack, settings: Settings) -> Counter:
        """Say what to count in each shard. Bad settings are refused here, before any reading."""

    def finish(
        self,
        counts: Counts,
        lexicon: Lexicon,
        pack: LanguagePack,
        settings: Settings,
        reporter: Reporter,
    ) -> Found: ...


def choose_steps(pack: LanguagePack, settings: Settings) -> dict[str, Step]:
    """Return the steps that were asked for, or else all that the pack supports."""
    names = [name for name in STEPS if name in (settings.steps or STEPS)]
    steps = {name: cast(Step, import_module(f"{__name__}.{name}")) for name in names}
    supported = {name: step for name, step in steps.items() if step.supports(pack, settings)}
    if settings.steps and (lacking := [name for name in steps if name not in supported]):
        raise InputError(
            f"The {pack.name} pack has no data for the step '{lacking[0]}'.",
            "Leave it out of --steps, or add its files to the pack: see docs/packs.md.",
        )
    return supported
