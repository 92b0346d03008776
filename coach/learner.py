"""The half of the learner that improves the duel table, from the steps that the players send.

Its work is done in jobs, one at a time, so however long that takes no player waits.
"""

import functools
from collections import deque

import numpy as np

from touchline.agents.actor.messages import Experience, QValues
from touchline.coach.messages import HalfEnded
from touchline.learning.tabular.duels import learn_step
from touchline.learning.tabular.qlearning import Table
from touchline.runtime.actors.actor import Actor

BATCH = 8  # steps of experience to a job
# While a job runs, experience waits here; beyond this much the oldest is dropped.
MAX_BACKLOG = 10_000


def study(table: Table, steps: list[Experience]) -> QValues:
    """`table` is left as it is."""
    table = table.copy()
    changed: set[int] = set()
    for it in steps:
        changed |= {*learn_step(table, it.state, it.action, it.reward, it.next_state, it.terminal)}
    cells = sorted(changed)
    return QValues(steps[-1].cycle, len(steps), tuple(cells), tuple(table.flat[cells].tolist()))


class Learner(Actor):
    subscriptions = (Experience, HalfEnded)
    job_results = (QValues,)

    def __init__(self, name: str, table: Table) -> None:
        self.name = name
        self.table = table.copy()
        self.q_updates = 0
        self._backlog: deque[Experience] = deque(maxlen=MAX_BACKLOG)
        self._half_ended = False  # so no full batch is to be waited for
        self._cycle = 0

    @property
    def cycle(self) -> int:
        return self._cycle

    def on_message(self, message: object) -> None:
        assert isinstance(message, self.subscriptions)
        self._cycle = message.cycle
        if isinstance(message, Experience):
            self._backlog.append(message)
        else:
            self._half_ended = True
        self._start_next_job()

    def on_job(self, result: object) -> None:
        assert isinstance(result, QValues)
        np.put(self.table, result.cells, result.values)
        self.q_updates += result.updates
        self.outbox.publish(result)
        self._start_next_job()

    def on_restart(self) -> None:
        """Only a finished job changes what has been learned, so that is sound and stays."""
        self._start_next_job()

    def explain(self) -> str:
        return f"{self.q_updates} Q-updates"

    def _start_next_job(self) -> None:
        if self.outbox.job_is_running:
            return
        if len(self._backlog) >= (1 if self._half_ended else BATCH):
            steps = sorted(self._backlog, key=lambda step: (step.cycle, step.unum))
            self._backlog.clear()
            self.outbox.start_job(functools.partial(study, self.table, steps))
        self._half_ended = False
