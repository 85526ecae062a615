"""What training and evaluating return."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class AspectScore:
    """Accuracy and kappa are means over the repeats of 10-fold cross-validation."""

    method: str
    verbs: int
    seed_verbs: int  # learned from beside the other folds; none of them is a test verb
    accuracy: float
    kappa: float
    accuracies: list[float]  # of each repeat
    majority: float  # the accuracy of always naming the largest class
    chance: float | None  # the mean accuracy on shuffled labels
    p_value: float | None
    confusion: dict[str, dict[str, int]]  # true class: predicted class: verbs in all repeats
    missing: list[str]  # labelled verbs that the corpus lacks, which are left out


@dataclass(frozen=True)
class GridRow:
    """A row of the paper's Table 1."""

    vectors: str
    clustering: str
    clusters: str
    counting: str
    accuracy: float
    kappa: float


@dataclass(frozen=True)
class AblationRow:
    """A bar of the paper's Figure 4."""

    features: str  # a: aspectual, s: subject, d: direct object, p: prepositional object
    accuracy: float
    kappa: float


@dataclass(frozen=True)
class TrainedAspect:
    path: Path
    verbs: int
    accuracy: float  # in cross-validation on the tested verbs
    tested: int  # the gold table's verbs, or without one the pack's
