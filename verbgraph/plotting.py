"""Drawing a figure into an image file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kg.errors import InputError
from kg.files import replacing_file

_FORMATS = ("svg", "png", "pdf")


def image_format(path: Path) -> str:
    if (ending := path.suffix.lower().removeprefix(".")) not in _FORMATS:
        raise InputError(
            f"{path} does not end as an image does.", f"End it in one of: {', '.join(_FORMATS)}."
        )
    return ending


@contextmanager
def plotted(path: Path) -> Iterator[Axes]:
    """Yield axes to draw on, and then save them."""
    format = image_format(path)
    figure = Figure(figsize=(8, 4), layout="constrained")
    yield figure.subplots()
    with replacing_file(path) as stream, rc_context({"svg.fonttype": "none"}):
        figure.savefig(stream, format=format)
