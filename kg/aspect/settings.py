"""The choices that the aspect step leaves to its user."""

import os
import re
from dataclasses import dataclass, replace

from verbgraph.kg.base.errors import InputError, require_one_of
from verbgraph.kg.schema.aspect import CLUSTER_SLOTS

WINDOWS = {200: 1, 2_000: 5, 10_000: 10}  # the most frequent words: the window's width to each side
CLUSTERINGS = ("lloyd", "macqueen", "medoids")
COUNTINGS = ("tokens", "types")
BIC = "bic"
REPEATS, SHUFFLES = 5, 99  # of a cross-validation, and of its labels
NOUN_SETTINGS = ("similarity", "context_words", "clustering", "clusters", "counting")
_SIZES = re.compile(r"[1-9]\d{0,2}(-[1-9]\d{0,2}-[1-9]\d{0,2})?")
_FILES = ("gold", "model", "similarity")


@dataclass(frozen=True)
class AspectSettings:
    """The defaults are those of the best row in the paper's Table 1."""

    gold: str | os.PathLike[str] | None = None  # a table of verbs and their classes
    column: str = "class"  # of that table
    seeds: bool | None = None  # whether the pack's verbs join those of `gold`; None is by method
    model: str | os.PathLike[str] | None = None  # made by `train aspect`
    similarity: str | os.PathLike[str] | None = None  # a table that stands in for the vectors
    encoding: str = "utf-8"  # of the two tables
    context_words: int = 2_000
    clustering: str = "lloyd"
    clusters: str | None = None  # for each slot: "10", "3-5-3" or "bic"; None is by method
    counting: str = "tokens"

    def __post_init__(self) -> None:
        require_one_of("number of context words", self.context_words, WINDOWS)
        require_one_of("clustering", self.clustering, CLUSTERINGS)
        require_one_of("counting", self.counting, COUNTINGS)
        if self.clusters not in (None, BIC) and not _SIZES.fullmatch(str(self.clusters)):
            raise InputError(
                f"`aspect.clusters=` cannot be '{self.clusters}'.",
                f"Give a number below 1,000, one for each slot as in 3-5-3, or {BIC}.",
            )
        if self.gold and self.model:
            raise InputError(
                "A model holds its own labelled verbs, so it cannot be used with a gold table.",
                "Give one of the two, or train a new model on the table.",
            )
        if not self.gold and self.column != AspectSettings.column:
            raise InputError(
                f"There is no gold table to take the column '{self.column}' from.",
                "Name the table with `aspect.gold=`.",
            )
        if not self.gold and self.seeds == bool(self.model):
            raise InputError(
                "The pack's verbs can be added or left out only beside a gold table.",
                "Name the table with `aspect.gold=`, or leave out the option for seeds.",
            )

    def clusters_in(self, slot: str, default: int) -> int | None:
        """Give a slot its number of clusters, or None where BIC is to choose."""
        if self.clusters == BIC:
            return None
        sizes = str(self.clusters or default).split("-")
        return int(sizes[CLUSTER_SLOTS.index(slot) % len(sizes)])

    def without_paths(self) -> "AspectSettings":
        """A release's id must not depend on where a file was kept, or how it was saved."""
        given = {name: "given" for name in _FILES if getattr(self, name)}
        return replace(self, encoding=AspectSettings.encoding, **given)  # type: ignore[arg-type]
