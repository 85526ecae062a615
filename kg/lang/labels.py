"""The word classes and roles that the tags and labels of every scheme are mapped to."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

WORD_CLASSES = (
    "verb",
    "auxiliary",
    "noun",
    "name",
    "pronoun",
    "number",
    "adjective",
    "adverb",
    "adposition",
    "determiner",
    "conjunction",
    "particle",
    "punctuation",
)
ROLES = (
    "subject",
    "object",
    "indirect",
    "prepositional",  # a noun or pronoun with a preposition
    "preposition",
    "auxiliary",
    "particle",  # of a particle verb
    "complement",  # a clause or an infinitive
    "modifier",
    "conjunct",
    # The loader resolves these three, so no token table has them.
    "passive-subject",
    "chained",  # a verb below its auxiliary
    "coordinator",  # a conjunction or comma that is the head of what it joins
)


@dataclass(frozen=True)
class Labels:
    """A scheme's tags or labels, with what each one means. A key may hold wildcards."""

    meanings: dict[str, str]

    def meaning(self, label: str) -> str | None:
        """Look a label up as it is, or else by the longest wildcard that fits."""
        if label in self.meanings:
            return self.meanings[label]
        fitting = (key for key in self.meanings if "*" in key and fnmatchcase(label, key))
        return self.meanings.get(max(fitting, key=len, default=""))
