"""The report's pictures, as inline SVG. Only numbers go into them."""

import math
from collections.abc import Iterable, Mapping, Sequence

from touchline.analysis.statistics import HEAT_CELLS, Figure
from touchline.runtime.game import pitch

CELL_WIDTH = 2 * pitch.HALF_LENGTH / HEAT_CELLS[0]
CELL_HEIGHT = 2 * pitch.HALF_WIDTH / HEAT_CELLS[1]
SHOT_RADII = {"goal": 1.5, "on_target": 0.9, "wide": 0.9}  # m
CHART_WIDTH, CHART_HEIGHT = 420, 220
TICKS = 4


def _on_pitch(drawn: Iterable[str]) -> str:
    length, width = pitch.HALF_LENGTH, pitch.HALF_WIDTH
    areas = (
        (0.0, width),
        (pitch.PENALTY_AREA_X, pitch.PENALTY_AREA_HALF_WIDTH),
        (pitch.GOAL_AREA_X, pitch.GOAL_AREA_HALF_WIDTH),
        (length + 1.5, pitch.GOAL_FLAG_Y),
    )
    boxes = (f"M{end * x} {-y}H{end * length}V{y}H{end * x}Z" for x, y in areas for end in (-1, 1))
    return (
        f'<svg viewBox="{-length - 2} {-width - 1} {2 * length + 4} {2 * width + 2}">'
        f'{"".join(drawn)}<g class="chalk"><path d="{"".join(boxes)}"/>'
        f'<circle r="{pitch.CENTRE_CIRCLE_RADIUS}"/></g></svg>'
    )


def heat_map(cells: Sequence[Figure]) -> str:
    most = max((cell.value or 0.0 for cell in cells), default=0.0)
    return _on_pitch(
        f'<rect class="{cell.side or "ball"}" x="{(cell.x or 0) - CELL_WIDTH / 2:.2f}" '
        f'y="{(cell.y or 0) - CELL_HEIGHT / 2:.2f}" width="{CELL_WIDTH}" '
        f'height="{CELL_HEIGHT:.2f}" opacity="{(cell.value / most) ** 0.75:.2f}"/>'
        for cell in cells
        if cell.value
    )


def shot_map(shots: Sequence[Figure]) -> str:
    return _on_pitch(
        f'<circle class="shot {shot.side} {shot.note}" cx="{shot.x}" cy="{shot.y}" '
        f'r="{SHOT_RADII[str(shot.note)]}"><title>Number {shot.player}, cycle {shot.cycle}</title>'
        "</circle>"
        for shot in shots
    )


def chart(curves: Mapping[str, Sequence[tuple[float, float]]], cycles: int) -> str:
    """Values from zero up, against the cycle. A curve's key is its class in the style sheet."""
    highest = max((value for curve in curves.values() for _, value in curve), default=0.0)
    top, end = TICKS * _round_step(highest / TICKS), max(cycles, 1)
    drawn = []
    for tick in range(TICKS + 1):
        share = tick / TICKS
        x, y = share * CHART_WIDTH, (1 - share) * CHART_HEIGHT
        drawn.append(
            f'<path class="grid" d="M0 {y}H{CHART_WIDTH}"/>'
            f'<text x="-6" y="{y + 4}" text-anchor="end">{share * top:g}</text>'
            f'<text x="{x}" y="{CHART_HEIGHT + 18}" text-anchor="middle">{share * end:.0f}</text>'
        )
    for name, curve in curves.items():
        points = (
            f"{CHART_WIDTH * cycle / end:.1f},{CHART_HEIGHT * (1 - value / top):.1f}"
            for cycle, value in curve
        )
        drawn.append(f'<polyline class="{name}" points="{" ".join(points)}"/>')
    return f'<svg viewBox="-44 -10 {CHART_WIDTH + 64} {CHART_HEIGHT + 36}">{"".join(drawn)}</svg>'


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(max(least, 1.0)))
    return next(step * power for step in (1, 2, 3, 5, 10) if step * power >= least)
