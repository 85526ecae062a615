"""The forms that a verb's lemma may take in a sentence, from a pack's forms.toml.

The tables are generous. They tell which word of a sentence is a verb known to be in it, so a form
that no one would write does no harm.
"""

from collections.abc import Iterator
from functools import cache

import msgspec

from verbgraph.kg.lang import languages, load_pack
from verbgraph.kg.lang.files import read_toml

_SHORTEST_VERB = 3  # what is left of a lemma without its particle


class Forms(msgspec.Struct, forbid_unknown_fields=True):
    endings: str = ""  # what may follow a stem, with spaces between
    stems: dict[str, str] = {}  # the end of a lemma: what may stand for it in a stem
    never: str = ""  # common words that the tables would take for verbs
    infixes: str = ""  # what may precede a stem, after any particle
    after_particle: str = ""  # the words that, like punctuation, may follow a split particle
    particle_first: bool = False

    def of(self, lemma: str) -> set[str]:
        stems = {lemma} | {
            lemma.removesuffix(end) + change.strip("-")
            for end, changes in self.stems.items()
            if lemma.endswith(end)
            for change in changes.split()
        }
        forms = {stem + ending for stem in stems for ending in ("", *self.endings.split())}
        return forms.difference(self.never.split())

    def splits(self, lemma: str) -> Iterator[tuple[str, str]]:
        """Yield each way to read a lemma as a particle, which may be empty, and a verb."""
        verb, _, particle = lemma.replace("_", " ").partition(" ")
        yield particle.partition(" ")[0], verb
        if self.particle_first and not particle:
            for cut in range(2, len(lemma) - _SHORTEST_VERB + 1):
                yield lemma[:cut], lemma[cut:]


@cache
def forms_of(lang: str) -> Forms:
    """A language that is not one of ours gets empty tables."""
    if lang not in languages():
        return Forms()
    pack = load_pack(lang)
    path = pack.folder / "forms.toml"
    forms = read_toml(path, Forms) if path.exists() else Forms()
    return msgspec.structs.replace(forms, particle_first=pack.particle_first)
