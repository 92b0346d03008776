"""How a generation's matches are shared out among its candidates, and how they are then ranked."""

import math
import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from touchline.learning.evolution.search import Genome, match_fitness
from touchline.matches.series.plan import Result

Evidence = Mapping[Genome, Sequence[Result]]  # valid matches only


class Round(NamedTuple):
    """The children play the first round; the `leaders` of them and their parents, a later one."""

    games: int  # against each opponent
    leaders: int | None = None


class Schedule(Protocol):
    def rounds(self, children: int, games: int) -> list[Round]:
        """`games` is the paper's number against each opponent."""

    def scores(self, evidence: Evidence, children: Sequence[Genome]) -> dict[Genome, float]:
        """What the search is told of each genome in `evidence`."""


def fitnesses(results: Sequence[Result]) -> list[float]:
    return [match_fitness(*result.goals) for result in results if result.goals]


def mean_or_zero(values: Sequence[float]) -> float:
    return statistics.fmean(values) if values else 0.0


class Paper:
    """Every child plays all the games, and keeps that fitness for life."""

    def rounds(self, children: int, games: int) -> list[Round]:
        return [Round(games)]

    def scores(self, evidence: Evidence, children: Sequence[Genome]) -> dict[Genome, float]:
        return {genome: mean_or_zero(fitnesses(results)) for genome, results in evidence.items()}


class Race:
    """Successive halving. Leading parents play on too, so a lucky score does not last."""

    # Each later round's share of the children's number, and each round's share of the games.
    LEADERS = (1.0, 0.5, 0.25)
    GAMES = (0.05, 0.05, 0.15, 0.25)
    # A candidate counts as an average child until it has shown otherwise: for this many matches.
    DOUBT = 6

    def rounds(self, children: int, games: int) -> list[Round]:
        leaders = None, *(math.ceil(share * children) for share in self.LEADERS)
        return [Round(max(round(share * games), 1), n) for share, n in zip(self.GAMES, leaders)]

    def scores(self, evidence: Evidence, children: Sequence[Genome]) -> dict[Genome, float]:
        """By the margin, which tells candidates apart in far fewer matches than points do."""
        margins = {
            genome: [result.margin for result in results] for genome, results in evidence.items()
        }
        usual = mean_or_zero([mean_or_zero(margins[child]) for child in children if margins[child]])
        return {
            genome: (math.fsum(each) + self.DOUBT * usual) / (len(each) + self.DOUBT)
            for genome, each in margins.items()
        }


class Sample:
    """For the evolution strategy, which needs many rough scores. A final is scored so too."""

    def rounds(self, children: int, games: int) -> list[Round]:
        return [Round(1)]

    def scores(self, evidence: Evidence, children: Sequence[Genome]) -> dict[Genome, float]:
        """Half the margin and half the goals, so that a long run cannot breed for chances alone.

        In place of an invalid match, a child has what the others made of that seed.
        """
        played = {
            child: {it.seed: (it.margin + it.goal_difference) / 2 for it in evidence[child]}
            for child in children
        }
        usual = {
            seed: statistics.fmean(each[seed] for each in played.values() if seed in each)
            for seed in set().union(*played.values())
        }
        return {child: mean_or_zero([*(usual | own).values()]) for child, own in played.items()}


SCHEDULES: dict[str, Schedule] = {"race": Race(), "paper": Paper(), "sample": Sample()}
