"""The learner: Q-updates from the players' duels, and a new generation at every break.

All its work is done in jobs, one at a time, so however long that takes no player waits.
"""

import functools
from collections import deque

import attrs
import numpy as np

from touchline.agents.actor.messages import Experience, NewGenome, QValues
from touchline.agents.policy.genes import GENES
from touchline.agents.policy.sheet import genome_of
from touchline.coach.messages import HalfEnded
from touchline.learning.evolution.genetic import Evolution, GeneticAlgorithm, GeneticSettings
from touchline.learning.evolution.search import match_fitness
from touchline.learning.store.knowledge import Knowledge
from touchline.learning.tabular.qlearning import QSettings, Table, q_update
from touchline.runtime.actors.actor import Actor

BATCH = 8  # steps of experience to a job
# While a job runs, experience waits here; beyond this much the oldest is dropped.
MAX_BACKLOG = 10_000
# A half can score only one genome, so a live generation has one child.
LIVE_GENERATIONS = GeneticSettings(children=1)


@attrs.frozen
class Lesson:
    updates: int
    learned: QValues


@attrs.frozen
class Offspring:
    evolution: Evolution
    child: NewGenome | None


def study(table: Table, steps: list[Experience]) -> Lesson:
    """`table` is left as it is."""
    table, settings = table.copy(), QSettings()
    for step in steps:
        q_update(
            table, step.state, step.action, step.reward, step.next_state, step.terminal, settings
        )
    cells = sorted({step.state * table.shape[1] + step.action for step in steps})
    return Lesson(len(steps), QValues(tuple(cells), tuple(table.flat[cells].tolist()), len(steps)))


def breed(evolution: Evolution, played: tuple[float, ...], half: HalfEnded, seed: int) -> Offspring:
    """Score the genome that played, and if play goes on, choose the next."""
    search = GeneticAlgorithm(GENES, LIVE_GENERATIONS, seed, evolution)
    search.tell([played], [match_fitness(half.goals_for, half.goals_against)])
    child = None if half.last else NewGenome(search.state.generation, search.ask()[0])
    return Offspring(search.state, child)


class Learner(Actor):
    subscriptions = (Experience, HalfEnded)
    job_results = (Lesson, Offspring)

    def __init__(self, name: str, knowledge: Knowledge, seed: int) -> None:
        self.name = name
        self.q_updates = 0
        self.dropped_experience = 0
        self._start = knowledge
        self._seed = seed
        self._table = knowledge.policy.lane_q.copy()
        self._evolution = knowledge.evolution
        self._playing = genome_of(knowledge.policy.team)
        self._backlog: deque[Experience] = deque(maxlen=MAX_BACKLOG)
        self._halves: deque[HalfEnded] = deque()
        self._cycle = 0

    @property
    def cycle(self) -> int:
        return self._cycle

    @property
    def knowledge(self) -> Knowledge:
        """What it started from, with all that it has learned since."""
        return self._start.after_match(self._table, self.q_updates, self._evolution)

    def on_message(self, message: object) -> None:
        if isinstance(message, Experience):
            self.dropped_experience += len(self._backlog) == MAX_BACKLOG
            self._backlog.append(message)
            self._cycle = message.cycle
        elif isinstance(message, HalfEnded):
            self._halves.append(message)
            self._cycle = message.cycle
        self._start_next_job()

    def on_job(self, result: object) -> None:
        if isinstance(result, Lesson):
            np.put(self._table, result.learned.cells, result.learned.values)
            self.q_updates += result.updates
            self.outbox.publish(result.learned)
        elif isinstance(result, Offspring):
            self._evolution = result.evolution
            if result.child:
                self._playing = result.child.genome
                self.outbox.publish(result.child)
        self._start_next_job()

    def on_restart(self) -> None:
        """Only a finished job changes what has been learned, so that is sound and stays."""
        self._start_next_job()

    def explain(self) -> str:
        return f"{self.q_updates} Q-updates; generation {self._evolution.generation}"

    def _start_next_job(self) -> None:
        if self.outbox.job_is_running:
            return
        if len(self._backlog) >= BATCH or (self._backlog and self._halves):
            steps = sorted(self._backlog, key=lambda step: (step.cycle, step.unum))
            self._backlog.clear()
            self.outbox.start_job(functools.partial(study, self._table, steps))
        elif self._halves:
            half = self._halves.popleft()
            job = functools.partial(breed, self._evolution, self._playing, half, self._seed)
            self.outbox.start_job(job)
