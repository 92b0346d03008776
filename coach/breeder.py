"""The half of the learner that evolves the genes: trials during play, a generation at each break.

The trials run as jobs beside the match. What it publishes depends on the coach's messages and on
the trials' results, but not on the order in which those two kinds arrive.
"""

import functools
import math

import attrs

from touchline.agents.actor.messages import NewGenome
from touchline.coach.messages import HalfEnded, OpponentMet, Scouted, Style
from touchline.coach.sparring import (
    AUDITION_CYCLES,
    MATCH_CYCLES,
    TRIAL_CYCLES,
    Auditions,
    Margins,
    Sparring,
)
from touchline.learning.evolution.lines import Brood, Findings, Half
from touchline.learning.store.knowledge import Knowledge
from touchline.learning.store.policies import name_label
from touchline.matches.pools.local import usable_cores
from touchline.runtime.actors.actor import Actor

# Trials to a job. On the wire a whistle cuts a job short and wastes it, so there it is one pair.
PATIENT_BATCH, HASTY_BATCH = 16, 2


@attrs.frozen
class Brief:
    opponent: str  # empty: as the server names him
    cycles: int  # of trials, for each generation
    patient: bool  # at a break it finishes its trials, since the server's clock waits
    seed: int


class Breeder(Actor):
    subscriptions = (OpponentMet, Scouted, HalfEnded)
    job_results = (Auditions, Margins)

    def __init__(self, name: str, knowledge: Knowledge, brief: Brief) -> None:
        self.name = name
        self.opponent = brief.opponent
        self.findings: list[Findings] = []
        self.generations: list[NewGenome] = []  # the last comes too late to be published
        self.trial_cycles = 0
        self.sparring = Sparring(knowledge.policy, usable_cores() if brief.patient else 1)
        self._knowledge, self._brief = knowledge, brief
        self._line = knowledge.line_against(brief.opponent)
        self._auditions = Auditions({})
        self._brood: Brood | None = None
        self._style: Style = ()  # as it was when the brood was bred
        self._margins: list[float] = []
        self._ended: list[HalfEnded] = []
        self._cycle = 0

    @property
    def cycle(self) -> int:
        return self._cycle

    @property
    def holds_clock(self) -> bool:
        return bool(self._ended)

    def on_message(self, message: object) -> None:
        assert isinstance(message, self.subscriptions)
        self._cycle = message.cycle
        if isinstance(message, HalfEnded):
            self._ended.append(message)
        elif self._brood or self.findings:
            return  # too late to matter
        elif isinstance(message, Scouted):
            self._breed(message.style)
        elif not self.opponent:
            self._meet(name_label(message.name))
        self._go_on()

    def on_job(self, result: object) -> None:
        if isinstance(result, Auditions):
            self._auditions = result
            self.trial_cycles += AUDITION_CYCLES * len(result.styles)
        elif isinstance(result, Margins):
            self.trial_cycles += TRIAL_CYCLES * len(result.margins)
            if result.generation == self._line.generation:
                self._margins += result.margins
        self._go_on()

    def on_restart(self) -> None:
        """Only a finished job changes what has been learned, so that is sound and stays."""
        self._go_on()

    def explain(self) -> str:
        return f"generation {self._line.generation}; {self._line.standing}"

    @property
    def _model(self) -> str:
        return self._auditions.most_like(self._style)

    @property
    def _trials_left(self) -> bool:
        return self._brood is not None and len(self._margins) < len(self._brood.trials)

    def _meet(self, opponent: str) -> None:
        playing = self._line.champion
        self.opponent, self._line = opponent, self._knowledge.line_against(opponent)
        if self._line.champion != playing:
            reason = f"the champion against {opponent} takes the field"
            news = NewGenome(self._cycle, self._line.generation, self._line.champion, False, reason)
            self.outbox.publish(news)

    def _breed(self, style: Style) -> None:
        pairs = math.ceil(self._brief.cycles / (2 * TRIAL_CYCLES))
        self._brood, self._style = Brood(self._line, pairs, self._brief.seed), style

    def _go_on(self) -> None:
        while self._ended and not (self._brief.patient and self._trials_left):
            self._end_generation(self._ended.pop(0))
        if not (self._brood and self._trials_left) or self.outbox.job_is_running:
            return
        line, batch = self._line, PATIENT_BATCH if self._brief.patient else HASTY_BATCH
        if self._auditions.styles:
            trials = self._brood.trials[len(self._margins) :][:batch]
            job = functools.partial(self.sparring.play, line.generation, self._model, trials)
            self.outbox.start_job(job)
        else:
            seed = self._brief.seed
            self.outbox.start_job(functools.partial(self.sparring.audition, line.champion, seed))

    def _end_generation(self, ended: HalfEnded) -> None:
        before, brood = self._line, self._brood or Brood(self._line, 0, self._brief.seed)
        half = Half(ended.margin * MATCH_CYCLES / ended.length, ended.length / TRIAL_CYCLES)
        found = brood.findings(self._margins, self._model, half)
        self._line = line = before.after(found)
        self._brood, self._margins = None, []
        self.findings.append(found)
        changed = line.champion != before.champion
        news = NewGenome(ended.cycle, line.generation, line.champion, changed, line.standing)
        self.generations.append(news)
        if not ended.last:
            self.outbox.publish(news)
            self._breed(ended.style)
