"""Tabular Q-learning."""

from typing import Any, NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from touchline.agents.policy.learned import DrillPolicy, table_policy
from touchline.learning.lessons import Exploration, Problem, Steps, between, check_course
from touchline.runtime.errors import UserError
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array, Record, new_array

Table = np.ndarray[tuple[int, int], np.dtype[np.float64]]
"""The value of each action (column) in each state (row)."""


class QSettings(NamedTuple):
    """The defaults are those of the WIT2017 paper."""

    rate: float = 0.1
    discount: float = 0.9


@kernel
def q_update(
    table: Table,
    state: int,
    action: int,
    reward: float,
    next_state: int,
    terminal: bool,
    settings: QSettings,
) -> None:
    """Move one cell of `table` towards the reward plus the best that can follow."""
    future = 0.0 if terminal else settings.discount * table[next_state].max()
    table[state, action] += settings.rate * (reward + future - table[state, action])


class Step(Record):
    state: int
    action: int
    reward: float
    next_state: int
    terminal: bool
    ended: bool
    aim: float  # the return that its cell was moved towards


@entry
def study(
    values: Array[float],
    columns: int,
    steps: Array[Step],
    pitches: int,
    rate: float,
    discount: float,
    trace: float,
) -> None:
    """Update the flat table from the last step to the first. Each pitch has every so many steps.

    By the share `trace`, what really followed a step counts in place of the table's estimate. That
    is Peng's Q(lambda). It helps where one state stands for many situations, as the lane's do.
    """
    table: Any = np.asarray(values).reshape(-1, columns)
    settings = QSettings(rate, discount)
    for index in range(len(steps) - 1, -1, -1):
        step, reward = steps[index], steps[index].reward
        estimate = 0.0 if step.terminal else table[step.next_state].max()
        if index + pitches < len(steps) and not step.ended:
            reward += discount * trace * (steps[index + pitches].aim - estimate)
        step.aim = reward + discount * estimate
        q_update(table, step.state, step.action, reward, step.next_state, step.terminal, settings)


@attrs.frozen(kw_only=True)
class QCourse:
    """Rate and exploration fall evenly from their first to their last value."""

    steps: int = 2_500_000
    discount: float = 0.995
    trace: float = 0.3
    first_rate: float = 0.04
    last_rate: float = 0.0
    first_exploration: float = 0.3
    last_exploration: float = 0.0
    lesson_steps: int = 2048

    def __attrs_post_init__(self) -> None:
        check_course(self)


PAPER = QCourse(
    discount=0.9,
    trace=0.0,
    first_rate=0.1,
    last_rate=0.1,
    first_exploration=0.3,
    last_exploration=0.3,
)
REFRESHER = QCourse(first_rate=0.005, first_exploration=0.05)
"""For a table that is good already."""


class QStudent:
    def __init__(self, problem: Problem, course: QCourse, start: DrillPolicy | None = None) -> None:
        self.lesson_steps = course.lesson_steps
        self._problem, self._course = problem, course
        self._table = np.zeros((problem.states, problem.actions))
        if start:
            self._table[:] = start.weights.reshape(self._table.shape)

    def learn(self, steps: Steps, progress: float) -> None:
        course, table, (_, pitches) = self._course, self._table, steps.actions.shape
        seen, actions, rewards, next_seen, terminal, ended = steps.in_one_row()
        states = np.array([seen[:, 0], next_seen[:, 0]])
        if len(odd := states[~((states >= 0) & (states < len(table)))]):
            raise UserError(f"the drill has {len(table)} states, but observed state {odd[0]:g}")
        records: Any = new_array(Step, len(actions))
        columns = states[0], actions, rewards, states[1], terminal, ended
        for name, column in zip(records.dtype.names, columns):
            records[name] = column
        rate = between(course.first_rate, course.last_rate, progress)
        study(table.ravel(), table.shape[1], records, pitches, rate, course.discount, course.trace)

    def policy(self) -> DrillPolicy:
        return table_policy(self._problem.drill, self._table)

    def exploration(self, progress: float) -> Exploration:
        course = self._course
        return Exploration(between(course.first_exploration, course.last_exploration, progress))

    def best_values(self) -> float:
        return float(self._table.max(axis=1).sum())

    def save(self) -> list[NDArray[Any]]:
        return [self._table]

    def restore(self, arrays: list[NDArray[Any]]) -> None:
        self._table[:] = arrays[0]
