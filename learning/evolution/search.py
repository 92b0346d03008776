"""What every search for better genes looks like from outside."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from touchline.agents.policy.genes import GENE_DECIMALS

Genome = tuple[float, ...]


class Bounds(Protocol):
    """The values that one gene may take."""

    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def step(self) -> float: ...


class Search(Protocol):
    """The caller plays the matches, wherever and however it likes."""

    @property
    def survivors(self) -> list[Genome]:
        """The genomes that it builds on, the fittest first."""

    def ask(self) -> list[Genome]:
        """The genomes to try next. Asking again before `tell` gives the same."""

    def tell(self, genomes: Sequence[Genome], fitnesses: Sequence[float]) -> None:
        """Report how they did, higher being better, and so end the generation.

        Survivors that were tried again may be among them, each with its revised fitness.
        """


class Space:
    """All the genomes that some genes allow."""

    def __init__(self, genes: Sequence[Bounds]) -> None:
        self.low, self.high, self.step = np.array([(g.low, g.high, g.step) for g in genes]).T

    def random(self, chance: np.random.Generator) -> Genome:
        steps = np.rint((self.high - self.low) / self.step).astype(int)
        return self.snap(self.low + self.step * chance.integers(0, steps, endpoint=True))

    def filled(
        self, founders: Sequence[Genome], size: int, chance: np.random.Generator
    ) -> list[Genome]:
        """A first generation: the `founders`, then random genomes."""
        return [*founders, *(self.random(chance) for _ in range(size - len(founders)))]

    def clip(self, values: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(np.clip(values, self.low, self.high))

    def snap(self, values: ArrayLike) -> Genome:
        """The nearest genome."""
        snapped = self.low + self.step * np.rint((np.asarray(values) - self.low) / self.step)
        return tuple(self.clip(snapped.round(GENE_DECIMALS) + 0.0).tolist())


def match_fitness(goals_for: int, goals_against: int) -> float:
    """League points, with the goal difference to break ties."""
    points = 3 if goals_for > goals_against else 1 if goals_for == goals_against else 0
    return points + (goals_for - goals_against) / 100
