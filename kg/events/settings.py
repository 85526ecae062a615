"""The choices that the event step leaves to its user."""

from dataclasses import dataclass

from verbgraph.kg.base.errors import require_within

# The classifiers of each method, with its default last.
EVENT_CLASSIFIERS = {"best": ("baseline", "logistic"), "paper": ("baseline", "nb", "knn", "svm")}


@dataclass(frozen=True, kw_only=True)
class EventSettings:
    event_budget: int = 100_000  # the most tokens in the sample of documents
    event_seed: int = 0  # draws that sample
    event_model: str | None = None  # a file made by `train events`

    def __post_init__(self) -> None:
        require_within("event_budget", self.event_budget, 1, 10**8)
