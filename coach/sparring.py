"""The breeder's jobs: fast matches against model teams, which stand in for the real opponent."""

import functools
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import attrs

from touchline.agents.coaching.tally import style_of
from touchline.agents.policy.playbook import Playbook
from touchline.agents.policy.policy import Policy, playbook_of
from touchline.agents.policy.team_files import DEFAULT_TEAM, SPARRING_TEAMS
from touchline.coach.messages import Style
from touchline.learning.evolution.lines import Trial
from touchline.learning.evolution.search import Genome
from touchline.learning.store.policies import load_policy
from touchline.matches.fixtures import load_fast_loop
from touchline.runtime.jit.records import Array

if TYPE_CHECKING:
    from touchline.matches.fast import FastMatch


MODELS = (DEFAULT_TEAM, *SPARRING_TEAMS)
MATCH_CYCLES, TRIAL_CYCLES, AUDITION_CYCLES = 6000, 3000, 2000
CYCLES_PER_SECOND = 10


@attrs.frozen
class Auditions:
    styles: dict[str, Style]

    def most_like(self, style: Style) -> str:
        """The first model, if there is nothing to go by."""
        known = [name for name, own in self.styles.items() if own and style]
        return min(known, key=lambda name: math.dist(self.styles[name], style), default=MODELS[0])


@attrs.frozen
class Margins:
    generation: int
    margins: tuple[float, ...]  # in goals a match


@functools.cache
def model_playbooks() -> dict[str, Array[Playbook]]:
    return {name: playbook_of(load_policy(name)) for name in MODELS}


class Sparring:
    """The results depend neither on the number of threads nor on `cpu_seconds`, a mere meter."""

    def __init__(self, policy: Policy, threads: int) -> None:
        self.cpu_seconds = 0.0
        self._policy = policy
        self._threads = threads

    def audition(self, genome: Genome, seed: int) -> Auditions:
        """How each model looks to our coach."""

        def style(model: str) -> Style:
            match = self._match(genome, model, seed, AUDITION_CYCLES, left=True)
            match.finish()
            return style_of(match.coaches[0].tally)

        return Auditions(dict(zip(MODELS, self._each(style, MODELS))))

    def play(self, generation: int, model: str, trials: Sequence[Trial]) -> Margins:
        def margin(trial: Trial) -> float:
            left = trial.seed % 2 == 0  # and so has the kick-off
            result = self._match(trial.genome, model, trial.seed, TRIAL_CYCLES, left=left).finish()
            return result.dense_margin * (1 if left else -1) * MATCH_CYCLES / TRIAL_CYCLES

        return Margins(generation, tuple(self._each(margin, trials)))

    def _match(
        self, genome: Genome, model: str, seed: int, cycles: int, *, left: bool
    ) -> FastMatch:
        from touchline.arena.setup import MATCH_SETTINGS
        from touchline.matches.fast import FastMatch

        books = playbook_of(self._policy.with_genome(genome)), model_playbooks()[model]
        one_half = {"server::nr_normal_halfs": 1, "server::half_time": cycles // CYCLES_PER_SECOND}
        return FastMatch(books if left else books[::-1], seed, {**MATCH_SETTINGS, **one_half})

    def _each[T, R](self, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        def timed(item: T) -> tuple[R, float]:
            start = time.thread_time()
            return work(item), time.thread_time() - start

        load_fast_loop()
        with ThreadPoolExecutor(self._threads) as threads:
            done = list(threads.map(timed, items))
        self.cpu_seconds += sum(seconds for _, seconds in done)
        return [result for result, _ in done]
