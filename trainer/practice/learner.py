"""The learner of a drill: he joins the player's moves with the trainer's rewards, and studies."""

import functools
from collections import deque
from typing import Any

import numpy as np

from touchline.learning.lessons import Steps, Student
from touchline.runtime.actors.actor import Actor
from touchline.trainer.drills.drill import Outcome
from touchline.trainer.practice.messages import NO_ACTION, Judged, Moved, Taught

# While he studies, this many lessons can wait; beyond that the oldest steps are dropped.
MAX_WAITING_LESSONS = 8
REMEMBERED_CYCLES = 64  # for which a move waits for its reward


class DrillLearner(Actor):
    """Only his jobs touch the student, one at a time."""

    subscriptions = (Moved, Judged)
    job_results = (Taught,)

    def __init__(self, name: str, student: Student) -> None:
        self.name = name
        self.taught = Taught(0, student.policy(), *student.exploration(0.0))
        self._student = student
        self._moves: dict[int, Moved] = {}
        self._verdicts: deque[Judged] = deque(maxlen=REMEMBERED_CYCLES)
        self._steps: deque[list[Any]] = deque(maxlen=MAX_WAITING_LESSONS * student.lesson_steps)
        self._last = Judged(0, 0.0, Outcome.PLAYING, 0.0)

    @property
    def cycle(self) -> int:
        return self._last.cycle

    def on_start(self) -> None:
        self.outbox.publish(self.taught)

    def on_message(self, message: object) -> None:
        if isinstance(message, Moved):
            self._moves[message.cycle] = message
            if len(self._moves) > REMEMBERED_CYCLES:
                del self._moves[next(iter(self._moves))]
        elif isinstance(message, Judged):
            self._verdicts.append(message)
        while self._verdicts and self._verdicts[0].cycle <= next(reversed(self._moves), -1):
            self._join(self._verdicts.popleft())
        self._study_if_due()

    def on_job(self, result: object) -> None:
        if isinstance(result, Taught):
            self.taught = result
            self.outbox.publish(result)
        self._study_if_due()

    def explain(self) -> str:
        return f"{self.taught.steps} steps learned from; {len(self._steps)} waiting"

    def _join(self, verdict: Judged) -> None:
        before, after = self._moves.get(verdict.cycle - 1), self._moves.get(verdict.cycle)
        if not (before and after and before.action != NO_ACTION):
            return
        if self._steps and verdict.cycle != self._last.cycle + 1:
            self._steps[-1][-1] = True  # what followed that step is missing
        ended = verdict.outcome != Outcome.PLAYING
        terminal = ended and verdict.outcome != Outcome.TIMEOUT
        self._steps.append(
            [before.seen, before.action, verdict.reward, after.seen, terminal, ended]
        )
        self._last = verdict

    def _study_if_due(self) -> None:
        size = self._student.lesson_steps
        if len(self._steps) >= size and not self.outbox.job_is_running:
            lesson = [self._steps.popleft() for _ in range(size)]
            job = functools.partial(self._study, lesson, self._last.progress, self.taught.steps)
            self.outbox.start_job(job)

    def _study(self, lesson: list[list[Any]], progress: float, learned: int) -> Taught:
        kinds = np.float32, np.int64, np.float64, np.float32, bool, bool
        columns = (np.array(column, kind)[:, None] for column, kind in zip(zip(*lesson), kinds))
        student = self._student
        student.learn(Steps(*columns), progress)
        return Taught(learned + len(lesson), student.policy(), *student.exploration(progress))
