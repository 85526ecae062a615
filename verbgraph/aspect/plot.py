"""The paper's Figure 4."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from kg.errors import InputError
from kg.files import replacing_file
from verbgraph.aspect.results import AblationRow

_FORMATS = ("svg", "png", "pdf")


def image_format(path: Path) -> str:
    if (ending := path.suffix.lower().removeprefix(".")) not in _FORMATS:
        raise InputError(
            f"{path} does not end as an image does.", f"End it in one of: {', '.join(_FORMATS)}."
        )
    return ending


def draw_ablation(rows: Sequence[AblationRow], majority: float, path: Path) -> None:
    rows = sorted(rows, key=lambda row: row.accuracy)
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    bars = axes.bar([row.features for row in rows], [row.accuracy for row in rows])
    axes.bar_label(bars, fmt="%.2f")
    axes.axhline(majority, color="black", linestyle="--", label="majority class")
    axes.set_xlabel("a: aspectual features, s: subject, d: direct object, p: prepositional object")
    axes.set(ylabel="accuracy in cross-validation", ylim=(0, 1.05))
    axes.legend(loc="upper left")
    with replacing_file(path) as stream, rc_context({"svg.fonttype": "none"}):
        figure.savefig(stream, format=image_format(path))
