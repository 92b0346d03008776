"""What every learner of a drill is given, and what it gives back."""

from typing import Any, NamedTuple, Protocol

import attrs
from numpy.typing import NDArray

from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.policy.network import MAX_WIDTH

MAX_STEPS, MAX_COUNT = 10**12, 1 << 22
LESSON_UNIT = 128  # steps: one cycle on each pitch of a training ground


class Problem(NamedTuple):
    """As much of a drill as a learner needs. With `states`, the one feature is a state's number."""

    drill: str
    features: int
    states: int
    actions: int
    has_script: bool = False  # the first action leaves it to a hand-written player


class Steps(NamedTuple):
    """Experience. Each array has a row for each cycle, and a column for each pitch."""

    seen: NDArray[Any]
    actions: NDArray[Any]
    rewards: NDArray[Any]
    next_seen: NDArray[Any]  # of the same episode, even where it ended
    terminal: NDArray[Any]  # nothing follows
    ended: NDArray[Any]  # terminal, or cut short by a timeout

    def in_one_row(self) -> Steps:
        return Steps(*(array.reshape(-1, *array.shape[2:]) for array in self))


class Exploration(NamedTuple):
    random_share: float = 0.0  # of the actions
    samples: bool = False  # draw from the softmax of the outputs, and do not just take the best


class Student(Protocol):
    """`progress` runs from 0 to 1 over a course. Equal calls give equal results."""

    lesson_steps: int

    def learn(self, steps: Steps, progress: float) -> None: ...

    def policy(self) -> DrillPolicy: ...

    def exploration(self, progress: float) -> Exploration: ...

    def best_values(self) -> float:
        """The sum of the best action's value over all states, or over a fixed sample of them."""

    def save(self) -> list[NDArray[Any]]:
        """All that `restore` needs to go on exactly."""

    def restore(self, arrays: list[NDArray[Any]]) -> None: ...


def between(first: float, last: float, progress: float) -> float:
    return first + (last - first) * min(progress, 1.0)


def check_course(course: Any) -> None:  # noqa: ANN401
    """Every float of a course is a share, and every whole number a count or a layer's width."""
    for name, value in attrs.asdict(course).items():
        if isinstance(value, float) and not 0.0 <= value <= 1.0:
            raise ValueError(f"{name} must be within 0 and 1")
        least, most = (
            (0 if name == "value_first" else 1),
            MAX_STEPS if name == "steps" else MAX_COUNT,
        )
        if type(value) is int and not least <= value <= most:
            raise ValueError(f"{name} must be within {least} and {most:,}")
        if isinstance(value, tuple | list) and not all(0 < width <= MAX_WIDTH for width in value):
            raise ValueError(f"the widths of {name} must be within 1 and {MAX_WIDTH}")
    if course.lesson_steps % LESSON_UNIT:
        raise ValueError(f"lesson_steps must be a multiple of {LESSON_UNIT}")
