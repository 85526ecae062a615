"""The settings of a build, and the defaults that `--help` shows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from kg.aspect.settings import AspectSettings
from kg.errors import InputError
from kg.limits import Limits
from kg.schema.verbs import SCORES, WIDEST_GAP
from verbgraph.results import AnyPath

METHODS = ("best", "paper")
STEPS = ("relations", "aspect", "events")
# Each method's default comes last.
EVENT_CLASSIFIERS = {"best": ("baseline", "logistic"), "paper": ("baseline", "nb", "knn", "svm")}
QUERY_SECONDS = 60.0
QUERY_ROWS = 1_000_000
QUERY_BYTES = 1_000_000_000
# A server has other users to think of.
SERVED_SECONDS = 30.0
SERVED_ROWS = 100_000


@dataclass(frozen=True)
class Settings:
    """How to build. A threshold left as None is chosen for the corpus or by the language pack."""

    method: str = "best"
    score: str | None = None  # one of the paper's, in place of the model's confidence
    min_verb_frequency: int | None = None
    min_noun_frequency: int | None = None
    max_gap: int | None = None
    max_malformed: float = 2.0  # percent of sentences
    steps: Sequence[str] | None = None
    trust_lemmas: bool = False
    encoding: str = "utf-8"
    columns: str | None = None
    text_field: str = "text"
    parser: str | None = None
    event_budget: int = 100_000  # tokens
    event_seed: int = 0
    event_model: str | None = None
    aspect: AspectSettings = field(default_factory=AspectSettings)
    relation_model: AnyPath | None = None  # a file made by `train relations`

    def __post_init__(self) -> None:
        require_one_of("method", self.method, METHODS)
        if isinstance(self.steps, str):
            object.__setattr__(self, "steps", self.steps.lower().replace(",", " ").split())
        for step in self.steps or ():
            require_one_of("steps", step, STEPS)
        if self.score is not None:
            require_one_of("score", self.score, SCORES)
        require_within("min-verb-frequency", self.min_verb_frequency, 1, 10**12)
        require_within("min-noun-frequency", self.min_noun_frequency, 1, 10**12)
        require_within("max-gap", self.max_gap, 0, WIDEST_GAP)
        require_within("event-budget", self.event_budget, 1, 10**8)
        require_within("max-malformed", self.max_malformed, 0, 100)


def require_one_of(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(
            f"There is no {option} '{value}'.", f"Use --{option} with: {', '.join(choices)}."
        )


def query_limits(timeout: float, max_rows: int, max_bytes: int) -> Limits:
    require_within("timeout", timeout, 0.001, 86_400)
    require_within("max-rows", max_rows, 1, 10**12)
    return Limits(timeout, max_rows, max_bytes)


def require_within(option: str, value: float | None, lowest: float, highest: float) -> None:
    if value is not None and not lowest <= value <= highest:
        raise InputError(
            f"--{option} cannot be {value}.", f"Give a number from {lowest:,} to {highest:,}."
        )
