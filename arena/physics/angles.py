"""Angles in radians, for bodies and necks.

rcssserver keeps these in radians and cuts some of them to whole degrees when it reports them, so a
neck turned by 30 may be reported as 29. Clients see the last bit of the arithmetic, here and
wherever the server puts something exactly on a boundary. So the arena works in the same unit, and
`physics` computes in the order that gives those bits: rearranging a formula breaks conformance.
"""

import math

from touchline.runtime.game.geometry import Vec
from touchline.runtime.jit.decorators import kernel


@kernel
def wrap_radians(angle: float) -> float:
    """The same direction within -pi..pi."""
    if abs(angle) > math.tau:
        angle -= math.tau * math.trunc(angle / math.tau)
    if abs(angle) > math.pi:
        angle -= math.copysign(math.tau, angle)
    return angle


@kernel
def heading(vector: Vec) -> float:
    return math.atan2(vector.imag, vector.real) if vector != 0j else 0.0


@kernel
def unit(angle: float) -> Vec:
    return complex(math.cos(angle), math.sin(angle))


@kernel
def whole_degrees(angle: float) -> float:
    """The nearest whole number of degrees within -180..180."""
    return float(round(math.degrees(wrap_radians(angle))))
