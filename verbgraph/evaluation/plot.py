"""VerbCROcean's Figure 1."""

from pathlib import Path

import polars as pl

from verbgraph.plotting import plotted

_FEWEST_JUDGED = 10  # a precision over fewer edges only jumps about


def draw_precision(curve: pl.DataFrame, path: Path) -> None:
    steady = curve.filter(pl.col("judged") >= pl.col("judged").max().clip(0, _FEWEST_JUDGED))
    with plotted(path) as axes:
        for (score,), points in steady.group_by("score", maintain_order=True):
            axes.plot(points["edges"], points["precision"], ".-", markevery=[-1], label=score)
        axes.set(xlabel="relations acquired", ylabel="micro-averaged precision", ylim=(0, 1.05))
        axes.set_xlim(left=0)
        if len(steady):
            axes.legend(title="ranked by")
