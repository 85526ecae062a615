"""Finding the model and the language data that event extraction needs."""

from pathlib import Path

from verbgraph.kg.base.errors import InputError, require_one_of
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.events.extraction import Extractor
from verbgraph.kg.events.language import Cues
from verbgraph.kg.events.model import EventModel
from verbgraph.kg.events.storage import read_model
from verbgraph.kg.events.timeline_cues import TimelineCues
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.files import faulty, read_toml
from verbgraph.kg.times.grammar import TimeGrammar, TimesFile
from verbgraph.settings import METHODS


def shipped_model(pack: LanguagePack, method: str) -> Path:
    require_one_of("method", method, METHODS)
    return pack.folder / f"events-{method}.npz"


def load_model(pack: LanguagePack, method: str, given: AnyPath | None) -> EventModel:
    """Load the given model, or else the pack's own for that method."""
    path = shipped_model(pack, method) if given is None else Path(given)
    if given is None and not path.is_file():
        raise InputError(
            f"The {pack.name} pack has no event model for the method '{method}'.",
            "Make one with `verbgraph train events`, and give it as `model=`.",
        )
    # A copy of a pack may keep its models under a code of its own.
    return read_model(path, None if given is None else pack.code)


def load_cues(pack: LanguagePack) -> Cues:
    path = pack.folder / "events.toml"
    return read_toml(path, Cues) if path.is_file() else Cues()


def load_grammar(pack: LanguagePack) -> TimeGrammar:
    path = pack.folder / "times.toml"
    try:
        return TimeGrammar(read_toml(path, TimesFile) if path.is_file() else TimesFile())
    except ValueError as error:
        raise faulty(path, error) from error


def make_extractor(
    pack: LanguagePack, model: EventModel, *, consistent: bool = False, neighbours: bool = False
) -> Extractor:
    path = pack.folder / "timeline.toml"
    cues = read_toml(path, TimelineCues) if path.is_file() else TimelineCues()
    return Extractor(model, load_grammar(pack), cues, consistent, neighbours)
