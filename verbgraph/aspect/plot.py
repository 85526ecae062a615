"""The paper's Figure 4."""

from collections.abc import Sequence
from pathlib import Path

from verbgraph.aspect.results import AblationRow
from verbgraph.plotting import plotted


def draw_ablation(rows: Sequence[AblationRow], majority: float, path: Path) -> None:
    rows = sorted(rows, key=lambda row: row.accuracy)
    with plotted(path) as axes:
        bars = axes.bar([row.features for row in rows], [row.accuracy for row in rows])
        axes.bar_label(bars, fmt="%.2f")
        axes.axhline(majority, color="black", linestyle="--", label="majority class")
        axes.set_xlabel(
            "a: aspectual features, s: subject, d: direct object, p: prepositional object"
        )
        axes.set(ylabel="accuracy in cross-validation", ylim=(0, 1.05))
        axes.legend(loc="upper left")
