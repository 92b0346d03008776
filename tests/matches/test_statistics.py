import pytest
from scipy import stats

from touchline.matches.fixtures import Outcome
from touchline.matches.series.plan import Entrant, Plan
from touchline.matches.series.statistics import Estimate, difference, estimate_rate, standing

PLAN = Plan((Entrant("a", "a"),), Entrant("b", "b"), 11, None, None, "")


def results(*scores):
    """`scores` are left to right, and None for an invalid match."""
    outcomes = [Outcome(goals, 6000, "", None if goals else "dropped out") for goals in scores]
    return [PLAN.result(0, seed, outcome) for seed, outcome in enumerate(outcomes, PLAN.seed)]


def test_sides_alternate_and_invalid_matches_are_no_results():
    total = standing(results((3, 1), (0, 2), (1, 1), None, (0, 4)))
    assert (total.games, total.wins, total.draws, total.losses, total.invalid) == (5, 2, 1, 1, 1)
    assert total.goals == (6, 6)
    assert total.intervals["win_rate"].mean == 0.5
    points = total.intervals["points"]
    expected = stats.ttest_1samp([3, 3, 1, 0], 0).confidence_interval()
    assert (points.low, points.high) == pytest.approx(expected)


@pytest.mark.parametrize(("count", "total"), [(0, 20), (7, 20), (20, 20), (1, 1), (480, 1000)])
def test_rates_have_wilsons_interval(count, total):
    estimate = estimate_rate(count, total)
    expected = stats.binomtest(count, total).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(expected)


def test_too_few_results_give_no_interval():
    assert set(standing(results(None)).intervals.values()) == {Estimate()}
    assert standing(results((2, 0))).intervals["goals_for"] == Estimate(2.0)


def test_a_difference_uses_only_seeds_that_both_versions_completed():
    first = results((5, 0), None, (1, 0), (0, 9), (7, 7))
    second = results((3, 0), (1, 1), (0, 0), (0, 8), None)
    gap = difference(first, second[::-1])
    estimate = gap.intervals["goal_difference"]
    assert gap.games == 3
    expected = stats.ttest_rel([5, 1, 9], [3, 0, 8]).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(expected)
