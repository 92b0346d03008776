"""The learners by their names, each with its courses."""

import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import attrs

from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.skills.moves import Do
from touchline.learning.deep.courses import (
    DQN_PAPER,
    DQN_REFRESHER,
    PPO_REFRESHER,
    DqnCourse,
    PpoCourse,
)
from touchline.learning.lessons import Problem, Student
from touchline.learning.tabular.qlearning import PAPER, REFRESHER, QCourse, QStudent
from touchline.runtime.errors import UserError
from touchline.trainer.drills.drill import Drill

Course = QCourse | DqnCourse | PpoCourse

# The usual course and the paper's.
LEARNERS: dict[str, tuple[Course, Course | None]] = {
    "q": (QCourse(), PAPER),
    "dqn": (DqnCourse(), DQN_PAPER),
    "ppo": (PpoCourse(), None),
}
READERS: dict[type, Callable[[str], Any]] = {
    bool: {"true": True, "false": False}.__getitem__,
    tuple: lambda text: tuple(int(width) for width in text.split(",")),
}


class Courses(NamedTuple):
    """For learning through the trainer, where steps are a thousand times dearer."""

    from_blank: Course
    from_a_policy: Course


PRACTICE_Q = Courses(
    QCourse(discount=0.9, trace=0.8, first_rate=0.4, first_exploration=0.6, lesson_steps=256),
    attrs.evolve(REFRESHER, lesson_steps=512),
)
PRACTICE_DQN = Courses(
    DqnCourse(steps_per_update=8, batch=128, lesson_steps=1024),
    attrs.evolve(DQN_REFRESHER, steps_per_update=16, lesson_steps=1024),
)
PRACTICE_PPO = Courses(
    PpoCourse(batch=256, lesson_steps=2048), attrs.evolve(PPO_REFRESHER, lesson_steps=4096)
)


def course_of(learner: str, paper: bool, changes: Iterable[str]) -> Course:
    """`changes` look like `discount=0.9`, `double=false` or `head=128,128`."""
    course = LEARNERS[learner][paper]
    if course is None:
        raise UserError(f"the paper gives no settings for {learner}")
    settings = attrs.asdict(course)
    for change in changes:
        name, _, text = (part.strip() for part in change.lower().partition("="))
        if (name := name.replace("-", "_")) not in settings:
            raise UserError(f"{learner} has no setting {name!r}; it has {', '.join(settings)}")
        try:
            kind = type(getattr(course, name))
            course = attrs.evolve(course, **{name: READERS.get(kind, kind)(text)})
        except (ValueError, KeyError) as error:
            raise UserError(f"{change!r} is no valid setting: {error}") from None
    return course


def practice_course(drill: Drill, start: DrillPolicy | None) -> Course:
    """A table learns by Q-learning, the shoot-out by PPO, and all else by DQN."""
    courses = PRACTICE_Q if drill.states else PRACTICE_PPO if drill.shoot_out else PRACTICE_DQN
    return courses.from_a_policy if start else courses.from_blank


def enrol(drill: Drill, course: Course, seed: int, start: DrillPolicy | None = None) -> Student:
    has_script = drill.actions[0].do in (Do.KEEP_GOAL, Do.PLAY)
    problem = Problem(drill.name, drill.features, drill.states, len(drill.actions), has_script)
    if isinstance(course, QCourse) != bool(drill.states):
        has, learners = ("numbered states", "q") if drill.states else ("features", "dqn or ppo")
        raise UserError(f"the drill {drill.name} has {has}, so it is learned by {learners}")
    if isinstance(course, QCourse):
        return QStudent(problem, course, start)
    # The networks are small: more threads would only wait for each other.
    os.environ.setdefault("XLA_FLAGS", "--xla_cpu_multi_thread_eigen=false")
    try:
        from touchline.learning.deep.dqn import DqnStudent
        from touchline.learning.deep.ppo import PpoStudent
    except ModuleNotFoundError as error:
        raise UserError("training a network needs the extra deep: pip install '.[deep]'") from error
    if isinstance(course, DqnCourse):
        return DqnStudent(problem, course, seed, start)
    return PpoStudent(problem, course, seed, start)
