"""Noisy measurements of one quantity, summed up so that they can be stored and added to."""

import math
from collections.abc import Iterable

import attrs

MEMORY = 600.0  # measurements, after which one counts e times less
# Until there are enough measurements to tell their scatter, it is taken to be the usual one.
USUAL_DEVIATION, USUAL_WEIGHT = 2.2, 8.0  # goals a match, between two trials


@attrs.frozen
class Evidence:
    weight: float = 0.0
    total: float = 0.0
    squares: float = 0.0

    def __attrs_post_init__(self) -> None:
        if not math.isfinite(self.weight + self.total + self.squares) or self.weight < 0.0:
            raise ValueError(f"{self} is impossible")

    @property
    def mean(self) -> float:
        return self.total / self.weight if self.weight else 0.0

    @property
    def error(self) -> float:
        """The mean's standard error."""
        if not self.weight:
            return math.inf
        scatter = max(self.squares - self.total * self.mean, 0.0)
        variance = (scatter + USUAL_WEIGHT * USUAL_DEVIATION**2) / (self.weight + USUAL_WEIGHT)
        return math.sqrt(variance / self.weight)

    def plus(self, values: Iterable[float], each: float = 1.0) -> Evidence:
        """`each` is the weight of one of the `values`."""
        sums, fading = attrs.astuple(self), math.exp(-each / MEMORY)
        for value in values:
            sums = tuple(fading * old + each * value**power for power, old in enumerate(sums))
        return Evidence(*sums)
