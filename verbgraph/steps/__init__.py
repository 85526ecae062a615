"""The steps of a build. Each is a module with the functions of `StepModule`, named in `STEPS`."""

from importlib import import_module
from typing import Protocol, cast

from kg.errors import InputError
from kg.lang import LanguagePack
from kg.progress import Reporter
from verbgraph.settings import STEPS, Settings
from verbgraph.steps.step import Step


class StepModule(Protocol):
    def supports(self, pack: LanguagePack, settings: Settings) -> bool: ...

    def prepare(self, pack: LanguagePack, settings: Settings, reporter: Reporter) -> Step:
        """Read the step's tables and models, so that a bad one is refused before the long part."""


def prepare_steps(pack: LanguagePack, settings: Settings, reporter: Reporter) -> dict[str, Step]:
    """Return the steps that were asked for, or else all that the pack supports."""
    names = [name for name in STEPS if name in (settings.steps or STEPS)]
    modules = {name: cast(StepModule, import_module(f"{__name__}.{name}")) for name in names}
    supported = [name for name in names if modules[name].supports(pack, settings)]
    if settings.steps and (lacking := [name for name in names if name not in supported]):
        raise InputError(
            f"The {pack.name} pack has no data for the step '{lacking[0]}'.",
            "Leave it out of --steps, or add its files to the pack: see docs/packs.md.",
        )
    return {name: modules[name].prepare(pack, settings, reporter) for name in supported}
