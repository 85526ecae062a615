"""Drawing the papers' figures into image files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.outputs import Output
from verbgraph.results import AblationRow

_FEWEST_JUDGED = 10  # a precision over fewer edges only jumps about
_FORMATS = ("svg", "png", "pdf")


def image_format(path: Path) -> str:
    if (ending := path.suffix.lower().removeprefix(".")) not in _FORMATS:
        raise InputError(
            f"{path} does not end as an image does.", f"End it in one of: {', '.join(_FORMATS)}."
        )
    return ending


@contextmanager
def plotted(output: Output) -> Iterator[Axes]:
    """Yield axes to draw on, and then save them."""
    format = image_format(output.path)
    figure = Figure(figsize=(8, 4), layout="constrained")
    yield figure.subplots()
    with output.file() as stream, rc_context({"svg.fonttype": "none"}):
        figure.savefig(stream, format=format)


def draw_precision(curve: pl.DataFrame, output: Output) -> None:
    """Draw Figure 1 of Sekulić and Šnajder: precision against the number of relations."""
    steady = curve.filter(pl.col("judged") >= pl.col("judged").max().clip(0, _FEWEST_JUDGED))
    with plotted(output) as axes:
        for (score,), points in steady.group_by("score", maintain_order=True):
            axes.plot(points["edges"], points["precision"], ".-", markevery=[-1], label=score)
        axes.set(xlabel="relations acquired", ylabel="micro-averaged precision", ylim=(0, 1.05))
        axes.set_xlim(left=0)
        if len(steady):
            axes.legend(title="ranked by")


def draw_ablation(rows: Sequence[AblationRow], majority: float, output: Output) -> None:
    """Draw Figure 4 of Hermes, Richter and Neuefeind: accuracy for each choice of features."""
    rows = sorted(rows, key=lambda row: row.accuracy)
    with plotted(output) as axes:
        bars = axes.bar([row.features for row in rows], [row.accuracy for row in rows])
        axes.bar_label(bars, fmt="%.2f")
        axes.axhline(majority, color="black", linestyle="--", label="majority class")
        axes.set_xlabel(
            "a: aspectual features, s: subject, d: direct object, p: prepositional object"
        )
        axes.set(ylabel="accuracy in cross-validation", ylim=(0, 1.05))
        axes.legend(loc="upper left")
