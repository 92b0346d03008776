"""What results say, with 95% intervals. Invalid matches count in nothing but their number."""

import math
import statistics
from collections.abc import Callable, Sequence

import attrs

from touchline.matches.series.plan import Result

UPPER_QUANTILE = 0.975
WIN_POINTS, DRAW_POINTS = 3, 1

Measure = Callable[[int, int], int]  # of one match's goals for and against
RATES: dict[str, Measure] = {
    "win_rate": lambda ours, theirs: ours > theirs,
    "draw_rate": lambda ours, theirs: ours == theirs,
    "loss_rate": lambda ours, theirs: ours < theirs,
}
MEANS: dict[str, Measure] = {
    "goals_for": lambda ours, _: ours,
    "goals_against": lambda _, theirs: theirs,
    "goal_difference": lambda ours, theirs: ours - theirs,
    "points": lambda ours, theirs: WIN_POINTS * (ours > theirs) + DRAW_POINTS * (ours == theirs),
}
MEASURES = RATES | MEANS


@attrs.frozen
class Estimate:
    """A mean per match and its interval; None where there are too few matches to say."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None

    def __format__(self, style: str) -> str:
        if self.mean is None:
            return "-"
        bounds = "" if self.low is None else " ({1.low:{0}} to {1.high:{0}})"
        return ("{1.mean:{0}}" + bounds).format(style or ".2f", self)


@attrs.frozen
class Standing:
    games: int  # the invalid ones included
    wins: int
    draws: int
    losses: int
    invalid: int
    goals: tuple[int, int]  # for, against
    intervals: dict[str, Estimate]


@attrs.frozen
class Difference:
    games: int  # the seeds on which both matches were valid
    intervals: dict[str, Estimate]


def estimate_rate(count: int, total: int) -> Estimate:
    """Wilson's interval, which also holds near 0 and 1."""
    if total == 0:
        return Estimate()
    z, rate = statistics.NormalDist().inv_cdf(UPPER_QUANTILE), count / total
    centre = (count + z * z / 2) / (total + z * z)
    reach = z * math.sqrt(count * (1 - rate) + z * z / 4) / (total + z * z)
    return Estimate(rate, max(centre - reach, 0.0), min(centre + reach, 1.0))


def estimate_mean(values: Sequence[float]) -> Estimate:
    """Student's interval."""
    if len(values) < 2:
        return Estimate(*map(float, values))
    from scipy.special import stdtrit

    mean, error = statistics.fmean(values), statistics.stdev(values) / math.sqrt(len(values))
    reach = float(stdtrit(len(values) - 1, UPPER_QUANTILE)) * error
    return Estimate(mean, mean - reach, mean + reach)


def standing(results: Sequence[Result]) -> Standing:
    scores = [result.goals for result in results if result.goals]
    values = {name: [measure(*goals) for goals in scores] for name, measure in MEASURES.items()}
    intervals = {name: estimate_rate(sum(values[name]), len(scores)) for name in RATES}
    intervals |= {name: estimate_mean(values[name]) for name in MEANS}
    wins, draws, losses = (sum(values[name]) for name in RATES)
    goals = sum(values["goals_for"]), sum(values["goals_against"])
    invalid = len(results) - len(scores)
    return Standing(len(results), wins, draws, losses, invalid, goals, intervals)


def difference(first: Sequence[Result], second: Sequence[Result]) -> Difference:
    """`first` less `second`, seed by seed, so that the luck which they share cancels."""
    others = {result.seed: result.goals for result in second}
    pairs = [(one.goals, other) for one in first if one.goals and (other := others.get(one.seed))]
    intervals = {
        name: estimate_mean([measure(*one) - measure(*other) for one, other in pairs])
        for name, measure in MEASURES.items()
    }
    return Difference(len(pairs), intervals)
