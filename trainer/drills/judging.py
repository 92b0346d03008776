"""Applies a drill's four functions to many episodes at once, compiled if the drill allows it."""

import functools
import math
import traceback
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from numba.core.errors import NumbaError

from touchline.agents.drills.picture import figure, player_count
from touchline.runtime.errors import UserCodeError, UserError
from touchline.runtime.game.parameters import Rules
from touchline.runtime.jit.closures import compile_with, is_the_projects
from touchline.runtime.jit.records import Array, Single
from touchline.trainer.drills.drill import Drill, Outcome
from touchline.trainer.drills.episode import Episode, measure
from touchline.trainer.players.part import Guide, Part

MAX_DRAWS = 300  # of a start that is not yet decided


class Judge(NamedTuple):
    """Each takes the indices of the episodes to work on last."""

    draw_starts: Callable[[Array[Episode], Array[Rules], Array[int]], bool]
    judge: Callable[[Array[Episode], int, Array[int], Array[float], Array[int]], None]
    observe: Callable[[Array[Episode], Array[Part], Array[Single], Array[int]], None]


def judge_of(drill: Drill) -> Judge:
    functions: Sequence[Any] = drill.start, drill.outcome, drill.reward, drill.observe
    if not drill.compiled:
        functions = [*map(_guarded, functions, (None, Outcome, _finite, None))]
    return _judge(*functions, compiled=drill.compiled)


def _finite(reward: float) -> None:
    if not math.isfinite(reward):
        raise ValueError


@functools.cache
def _guarded(function: Callable[..., Any], check: Callable[[Any], object] | None) -> Any:  # noqa: ANN401
    """`function`, with a user's mistakes in it reported as his. `check` refuses a wrong answer."""

    def call(*arguments: object) -> object:
        try:
            answer = function(*arguments)
        except Exception as error:
            own = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(traceback.format_exception(type(error), error, own)).rstrip()
            raise UserCodeError(f"the drill's {function.__name__} failed\n{trace}") from None
        try:
            if check:
                check(answer)
        except ValueError, TypeError:
            raise UserError(f"the drill's {function.__name__} returned {answer!r:.60}") from None
        return answer

    return call


@functools.cache
def _judge(start: Any, outcome: Any, reward: Any, observe: Any, *, compiled: bool) -> Judge:  # noqa: ANN401
    def draw_starts(episodes: Array[Episode], rules: Array[Rules], which: Array[int]) -> bool:
        """False if no undecided start turned up."""
        for index in which:
            picture = episodes[index].start
            for _ in range(MAX_DRAWS):
                picture.ball = picture.ball_vel = 0j
                for player in range(player_count(picture)):
                    shown = figure(picture, player)
                    shown.pos, shown.vel, shown.body = 0j, 0j, 0.0
                start(picture, episodes[index].chance)
                picture.ball_before = picture.ball
                measure(picture, rules[0])
                if outcome(picture) == Outcome.PLAYING:
                    break
            else:
                return False
        return True

    def judge(
        episodes: Array[Episode],
        max_cycles: int,
        outcomes: Array[int],
        rewards: Array[float],
        which: Array[int],
    ) -> None:
        for index in which:
            truth = episodes[index].truth
            ending = outcome(truth)
            if ending == Outcome.PLAYING and truth.cycle >= max_cycles:
                ending = Outcome.TIMEOUT
            outcomes[index], rewards[index] = ending, reward(truth, ending)

    def observe_all(
        episodes: Array[Episode], parts: Array[Part], seen: Array[Single], which: Array[int]
    ) -> None:
        players, features = len(parts) // len(episodes), len(seen) // len(parts)
        for index in which:
            for at in range(index * players, (index + 1) * players):
                part = parts[at]
                if part.guide == Guide.GIVEN:
                    picture = episodes[index].truth if part.knows_truth else part.belief
                    observe(picture, part.index, seen[at * features : (at + 1) * features])

    stages: list[Any] = [draw_starts, judge, observe_all]
    if compiled:
        functions = start, outcome, reward, observe
        stages = [compile_with(stage, functions) for stage in stages]
        if not all(map(is_the_projects, functions)):
            stages = [*map(_compiling, stages)]
    return Judge(*stages)


def _compiling(stage: Callable[..., Any]) -> Callable[..., Any]:
    """Numba finds out at the first call that it cannot compile a user's function."""

    def call(*arguments: object) -> object:
        try:
            return stage(*arguments)
        except NumbaError as error:
            remedy = "leave out compiled=True, or keep to what Numba supports"
            raise UserCodeError(f"the drill cannot be compiled; {remedy}\n{error}") from None

    return call
