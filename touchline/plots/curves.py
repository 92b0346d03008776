"""Curves over one axis, written as a CSV table and, with Matplotlib, as a picture."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import attrs
import numpy as np

from touchline.analysis.tables import csv_text
from touchline.runtime.files import write_atomically

Values = Sequence[float | None]  # one for each point of the axis; None where nothing was measured

PANEL_INCHES = 7.0, 3.2
BAND_OPACITY = 0.2
MAX_MARKED_POINTS = 60


@attrs.frozen
class Curve:
    """`low` and `high` are the ends of an interval around each value."""

    name: str
    values: Values
    low: Values | None = None
    high: Values | None = None


def write_curves(
    stem: Path,
    axis: Curve,
    panels: Mapping[str, Sequence[Curve]],
    announce: Callable[[str], None] = lambda _: None,
) -> None:
    """Write `stem`.csv and `stem`.png. `panels` has the curves under each label of a y axis."""
    curves = [axis, *(curve for panel in panels.values() for curve in panel)]
    write_atomically(
        stem.with_name(f"{stem.name}.csv"), csv_text(zip(*_columns(curves), strict=True)).encode()
    )
    try:
        picture = _picture(axis, panels)
    except ImportError:
        announce("A picture of the curves needs Matplotlib: pip install '.[view]'")
    else:
        write_atomically(stem.with_name(f"{stem.name}.png"), picture)


def _columns(curves: Iterable[Curve]) -> Iterable[Sequence[object]]:
    for curve in curves:
        for suffix, values in (("", curve.values), ("_low", curve.low), ("_high", curve.high)):
            if values is not None:
                yield [curve.name + suffix, *values]


def _picture(axis: Curve, panels: Mapping[str, Sequence[Curve]]) -> bytes:
    from matplotlib.figure import Figure

    width, height = PANEL_INCHES
    figure = Figure((width, height * len(panels)), layout="constrained")
    plots = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
    for plot, (label, curves) in zip(plots, panels.items()):
        for curve in curves:
            bounds = [each for each in (curve.low, curve.high) if each is not None]
            table = np.array([axis.values, curve.values, *bounds], float)
            xs, ys, *band = table[:, ~np.isnan(table[1])]
            marker = "." if len(xs) <= MAX_MARKED_POINTS else ""
            (line,) = plot.plot(xs, ys, marker=marker, label=curve.name.replace("_", " "))
            if band:
                plot.fill_between(xs, *band, color=line.get_color(), alpha=BAND_OPACITY, lw=0)
        plot.set_ylabel(label)
        plot.grid(alpha=BAND_OPACITY)
        plot.legend()
    plots[-1].set_xlabel(axis.name.replace("_", " "))
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
