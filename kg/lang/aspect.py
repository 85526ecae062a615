"""A pack's files for the aspect step: its cue words and its labelled verbs."""

import msgspec
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.files import faulty, read_toml, require_known
from verbgraph.kg.schema.aspect import ASPECT_CLASSES

CUES_FILE, SEEDS_FILE = "aspect.toml", "aspect-seeds.toml"


class Cues(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """Lemmas in lower case. de/aspect.toml explains each list."""

    imperative_tags: list[str] = []
    stop: list[str] = []
    convince: list[str] = []
    durations: list[str] = []
    within: list[str] = []
    time_units: list[str] = []
    since: list[str] = []
    carefully: list[str] = []
    deliberately: list[str] = []
    almost: list[str] = []


def load_cues(pack: LanguagePack) -> Cues:
    return read_toml(pack.folder / CUES_FILE, Cues)


def load_seeds(pack: LanguagePack) -> dict[str, tuple[str, str]]:
    """Map each labelled verb to its class and the source of that label."""
    path = pack.folder / SEEDS_FILE
    sources = read_toml(path, dict[str, dict[str, str]]) if path.exists() else {}
    seeds: dict[str, tuple[str, str]] = {}
    for source, classes in sources.items():
        for name, verbs in classes.items():
            require_known("aspect class", name, ASPECT_CLASSES, path)
            for verb in verbs.lower().split():
                if seeds.setdefault(verb.replace("_", " "), (name, source))[0] != name:
                    raise faulty(path, f"'{verb}' stands under two classes")
    return seeds
