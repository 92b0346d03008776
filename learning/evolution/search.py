"""What every search for better genes looks like from outside."""

from collections.abc import Sequence
from typing import Protocol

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

    def ask(self) -> list[Genome]:
        """The genomes to try next. Asking again before `tell` gives the same."""

    def tell(self, genomes: Sequence[Genome], fitnesses: Sequence[float]) -> None:
        """Report how they did, higher being better, and so end the generation."""


def match_fitness(goals_for: int, goals_against: int) -> float:
    """League points, with the goal difference to break ties."""
    points = 3 if goals_for > goals_against else 1 if goals_for == goals_against else 0
    return points + (goals_for - goals_against) / 100
