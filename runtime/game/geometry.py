"""Plane geometry. A point or vector is a complex number: `.real` is x and `.imag` is y, in metres.

So vectors add, subtract and scale with the usual operators, compiled or not, and multiplying by a
unit vector rotates. Angles are in degrees and grow from +x towards +y.
"""

import math

from touchline.runtime.jit.decorators import kernel

Vec = complex


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@kernel
def wrap(angle: float) -> float:
    """The same direction within -180..180."""
    if -180.0 <= angle <= 180.0:
        return angle
    return angle - 360.0 * math.floor((angle + 180.0) / 360.0)


@kernel
def polar(size: float, angle: float) -> Vec:
    radians = math.radians(angle)
    return complex(size * math.cos(radians), size * math.sin(radians))


@kernel
def direction(vector: Vec) -> float:
    return math.degrees(math.atan2(vector.imag, vector.real))


@kernel
def dot(first: Vec, second: Vec) -> float:
    return first.real * second.real + first.imag * second.imag


@kernel
def cross(first: Vec, second: Vec) -> float:
    """Positive when `second` lies at a greater angle than `first`."""
    return first.real * second.imag - first.imag * second.real


@kernel
def scaled(vector: Vec, factor: float) -> Vec:
    """For hot loops: `*` multiplies by `factor + 0j`, which is three times the work."""
    return complex(vector.real * factor, vector.imag * factor)


@kernel
def length(vector: Vec) -> float:
    """Several times faster than `abs`, which guards against overflow."""
    return math.sqrt(vector.real * vector.real + vector.imag * vector.imag)


@kernel
def with_length(vector: Vec, size: float) -> Vec:
    """`vector` stretched to `size`; along +x if it has no direction."""
    current = length(vector)
    return vector * (size / current) if current > 0.0 else complex(size, 0.0)


@kernel
def capped(vector: Vec, limit: float) -> Vec:
    """`vector`, shortened to `limit` if it is longer."""
    return with_length(vector, limit) if dot(vector, vector) > limit * limit else vector
