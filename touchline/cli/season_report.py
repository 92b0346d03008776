"""How a season goes: a line for each match, curves, and a table at the end."""

import functools
import itertools
import json
from collections.abc import Sequence
from pathlib import Path

import attrs

from touchline.cli.options import announce
from touchline.cli.store_report import spelt
from touchline.coach.sparring import MATCH_CYCLES
from touchline.learning.store.history import Played
from touchline.learning.store.policies import opponent_label
from touchline.learning.store.store import read_store
from touchline.matches.series.plan import Result
from touchline.matches.series.statistics import Estimate, estimate_mean, standing
from touchline.plots.curves import Curve, write_curves

CURVES = "season"
WINDOW = 10  # matches to a point of a curve


class Standings:
    """The curves cover all the store's matches against this opponent, so they span seasons."""

    def __init__(self, folder: Path, store: Path, opponent: str, seed: int) -> None:
        self._folder, self._store, self._seed = folder, store, seed
        self._opponent = opponent_label(opponent)
        self._results: list[Result] = []
        self._stored: list[Played] = []
        self._announce_once = functools.cache(announce)

    def add(self, result: Result) -> None:
        self._results.append(result)
        number, knowledge = len(self._results), read_store(self._store)
        known = knowledge.matches if knowledge else []
        matches = [each for each in known if each.finished and each.opponent == self._opponent]
        ours = [each for each in matches if each.seed == result.seed][-1:]
        if result.invalid or not ours:
            announce(f"Match {number} is invalid: {result.invalid or 'our team did not finish'}")
            return
        self._stored += ours
        announce(f"Match {number}: {spelt(ours[0])}")
        self._plot(matches)

    def report(self, *, as_json: bool) -> str:
        table, curves = standing(self._results), self._folder / f"{CURVES}.csv"
        learned = {
            name: sum(getattr(match, name) for match in self._stored)
            for name in ("q_updates", "champion_changes", "trial_cycles")
        }
        if as_json:
            matches = [attrs.asdict(match) for match in self._stored]
            files = {"store": str(self._store), "curves": str(curves) if matches else None}
            facts = {"seed": self._seed} | attrs.asdict(table) | learned | files
            return json.dumps(facts | {"matches": matches})
        return (
            f"games {table.games}, wins {table.wins}, draws {table.draws}, losses {table.losses}, "
            f"invalid {table.invalid}, goals {table.goals[0]}:{table.goals[1]}\n"
            f"goal difference {table.intervals['goal_difference']} a match (95% interval)\n"
            f"Q-updates {learned['q_updates']}, champion changes {learned['champion_changes']}\n"
            f"The store is {self._store}" + f"; the curves are in {curves}" * bool(self._stored)
        )

    def _plot(self, matches: Sequence[Played]) -> None:
        margins = (
            _rolling("goal_difference", [*map(_goal_difference, matches)]),
            _rolling("dense_margin", [each.margin for each in matches]),
            _rolling("champion_in_trials", [each.trial_margin for each in matches]),
        )
        changes = [*itertools.accumulate(each.champion_changes for each in matches)]
        panels = {
            f"goals, over the last {WINDOW} matches": margins,
            "so far": [Curve("champion_changes", changes)],
        }
        axis = Curve("match", range(1, len(matches) + 1))
        write_curves(self._folder / CURVES, axis, panels, self._announce_once)


def _goal_difference(match: Played) -> float:
    """For a match of full length, as the margins are."""
    return (match.goals[0] - match.goals[1]) * MATCH_CYCLES / match.cycles


def _rolling(name: str, values: Sequence[float | None]) -> Curve:
    """An interval comes only once the window is full."""
    points = []
    for end in range(1, len(values) + 1):
        window = [value for value in values[max(end - WINDOW, 0) : end] if value is not None]
        estimate = estimate_mean(window)
        points.append(attrs.astuple(estimate if end >= WINDOW else Estimate(estimate.mean)))
    return Curve(name, *zip(*points))
