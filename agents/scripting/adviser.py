"""Asking a user's functions, plain or compiled, whenever a player's decision has paused."""

import functools
import inspect
import math
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

import numba

from touchline.agents.mind import NO_SCORE, SHOT_AT_GOAL, Mind, Pause
from touchline.agents.policy.playbook import Playbook
from touchline.agents.policy.sheet import EVALUATOR, ROLES, Script
from touchline.agents.scripting.actions import Action, Skill
from touchline.agents.scripting.observing import observe
from touchline.agents.scripting.performing import perform, play_chosen
from touchline.agents.scripting.sources import MODULE_NAME, own_traceback, run_source
from touchline.agents.thinking import think
from touchline.runtime.errors import UserCodeError, UserError
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, new_array
from touchline.runtime.jit.warmup import warm_up

COMPILED_MODULES = perform.__module__, observe.__module__
MAX_ARGUMENT = 1e4  # no point, power or angle is anywhere near
LOWEST_SCORE = 0.5 * NO_SCORE
NONE, OFF_BALL, DECLINED = Pause.NONE.value, Pause.OFF_BALL.value, Pause.DECLINED.value
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")

Question = Callable[[Array[Mind], int], Any]


def prepare(scripts: Sequence[Script]) -> None:
    """Do now all that is slow or may be refused: compiling, and running each file once."""
    for script in scripts:
        _question(script, script.compiled)


def hire_adviser(
    scripts: Sequence[Script], minds: Array[Mind], index: int, books: Array[Playbook]
) -> Adviser | None:
    """None if the started `minds[index]` has no function. Else call it after every `think`."""
    by_job = {script.job: script for script in scripts}
    if not by_job:
        return None
    role = by_job.get(ROLES[books[0].roles[minds[index].world.me.slot]])
    evaluator = by_job.get(EVALUATOR)
    return Adviser(role, evaluator, minds, index, books) if role or evaluator else None


class Adviser:
    def __init__(
        self,
        role: Script | None,
        evaluator: Script | None,
        minds: Array[Mind],
        index: int,
        books: Array[Playbook],
    ) -> None:
        self._role, self._evaluator = role, evaluator
        self._minds, self._index, self._books = minds, index, books
        self._questions = {it.job: _question(it, it.compiled) for it in (role, evaluator) if it}
        hooks = minds[index].hooks
        hooks.role, hooks.evaluator = role is not None, evaluator is not None
        # Python reads these through arrays far faster than through the record.
        mind = cast(Any, minds)[index : index + 1]
        self._pause = mind["hooks"]["pause"].data
        self._mode = mind["world"]["game"]["mode"].data
        self._chosen = mind["choice"]["chosen"].data
        self._scores = mind["choice"]["options"]["score"][0]
        self._chances = mind["choice"]["options"]["success"][0]
        self._sure_shot = float(books[0].tactics.shot_threshold)

    def finish_decision(self) -> None:
        pause, minds, index = self._pause[0], self._minds, self._index
        if pause == NONE:
            return
        action = None
        if self._role and self._mode[0] == Call.PLAY_ON:
            action = self._ask(self._role)
        if action is not None:
            perform(minds, index, self._books, *self._checked(action))
        elif pause == OFF_BALL:
            self._pause[0] = DECLINED
            think(minds, index, self._books)
        else:
            if self._evaluator and self._chances[SHOT_AT_GOAL] < self._sure_shot:
                self._choose(self._evaluator)
            play_chosen(minds, index)

    def _ask(self, script: Script) -> Any:  # noqa: ANN401
        try:
            return self._questions[script.job](self._minds, self._index)
        except Exception as error:
            failure = error
        if script.compiled:  # machine code leaves no traceback, so fail once more without it
            try:
                _question(script, False)(self._minds, self._index)
            except Exception as error:
                failure = error
        raise UserCodeError(own_traceback(failure))

    def _choose(self, evaluator: Script) -> None:
        scored = self._ask(evaluator)
        for group, score in scored:
            if not isinstance(score, int | float) and not hasattr(score, "__float__"):
                raise _complaint(evaluator, f"{score!r:.80}, which is not a number")
            if math.isnan(score):
                raise _complaint(evaluator, "NaN")
            self._scores[group] = max(score, LOWEST_SCORE)
        if scored:
            self._chosen[0] = int(self._scores.argmax())

    def _checked(self, action: object) -> tuple[int, complex, float, float]:
        assert self._role is not None
        if not isinstance(action, Action):
            raise _complaint(self._role, f"{action!r:.80}, not an action such as shoot(), or None")
        skill, target, amount, angle = action
        if not abs(target) + abs(amount) + abs(angle) < MAX_ARGUMENT:
            raise _complaint(self._role, f"{action}, with a number that is NaN or far too large")
        if skill == Skill.PASS_TO and not 1 <= amount <= TEAM_SIZE:
            raise _complaint(self._role, f"a pass to number {amount:g}")
        if skill == Skill.PLAY and not (
            0 <= amount < len(self._scores) and self._scores[int(amount)] > NO_SCORE
        ):
            raise _complaint(self._role, "an option that is not one of this cycle's")
        return int(skill), target, amount, angle


def _complaint(script: Script, answer: str) -> UserCodeError:
    return UserCodeError(f"{script.function} in {script.file} returned {answer}")


@functools.cache
def _load_skills() -> None:
    warm_up(COMPILED_MODULES, lambda _: print("Compiling the skills, once.", file=sys.stderr))


def _question(script: Script, compiled: bool) -> Question:
    if compiled:
        return _compiled_question(script)
    function = getattr(run_source(script), script.function)
    _load_skills()
    return _asking(script.job, function)


def _asking(job: str, function: Callable[..., Any]) -> Question:
    """The same few lines run interpreted or compiled."""

    def ask_role(minds: Array[Mind], index: int) -> Any:  # noqa: ANN401
        return function(observe(minds, index))

    def ask_evaluator(minds: Array[Mind], index: int) -> list[tuple[int, float]]:
        world = observe(minds, index)
        return [(option.group, function(world, option)) for option in world.options]

    return ask_evaluator if job == EVALUATOR else ask_role


@functools.cache
def _compiled_question(script: Script) -> Question:
    """Compiled code keeps no variables between calls, so players can share it."""
    module = run_source(script)
    _load_skills()
    for value in vars(module).values():
        if inspect.isfunction(value) and value.__module__ == MODULE_NAME:
            kernel(value)
    question = numba.njit(_asking(script.job, getattr(module, script.function)))
    if numba.config.DISABLE_JIT:
        return cast(Question, question)
    try:
        question.compile((numba.typeof(new_array(Mind)), numba.int64))
    except Exception as error:
        raise UserError(
            f"{script.function} in {script.file} cannot be compiled; run it as plain Python, or "
            f"keep to what Numba supports: {_first_cause(script, error)}"
        ) from error
    return cast(Question, question)


def _first_cause(script: Script, error: Exception) -> str:
    """Numba's report runs to pages; the innermost cause and the user's line say enough."""
    report = COLOUR_CODE.sub("", str(error))
    causes: list[str] = re.findall(r"Failed in nopython mode pipeline.*\n\s*(.+)", report) or [
        report
    ]
    line = re.search(rf'{re.escape(Path(script.file).name)}", (line \d+)', report)
    return causes[-1].strip().splitlines()[0][:200] + (f" ({line[1]})" if line else "")
