"""One run of our actors on one server, embedded or not, and what came of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

from touchline.agents.actor.client import Client
from touchline.agents.actor.messages import NewGenome, QValues
from touchline.agents.actor.player import Player
from touchline.agents.actor.watcher import Watcher
from touchline.agents.scripting.adviser import prepare
from touchline.analysis.lessons import note_lesson
from touchline.coach.breeder import Breeder
from touchline.coach.learner import Learner
from touchline.learning.store.history import Played
from touchline.learning.store.knowledge import Knowledge, Outing
from touchline.runtime.actors.actor import Actor
from touchline.runtime.actors.joining import Party
from touchline.runtime.actors.shell import Crash
from touchline.runtime.actors.supervisor import Ending, Pace, Supervisor
from touchline.runtime.game.conduct import half_cycles
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.recording.recorder import Recorder
from touchline.runtime.transport.interface import Host
from touchline.trainer.actor import Trainer
from touchline.trainer.practice.plan import Practice
from touchline.trainer.scenes import EpisodeEnded, Scene
from touchline.wiring.cast import Cast, Lineup, build_actors, header_of


@attrs.frozen
class Report:
    ending: Ending
    goals: tuple[int, int]  # left, right
    cycles: int
    q_updates: int
    generation_swaps: int
    champion_changes: int
    generations: list[NewGenome]
    trial_cycles: int
    trial_cpu_seconds: float
    crashes: list[Crash]
    dropped_datagrams: int
    rejected_messages: int
    server_complaints: dict[str, int]
    episodes: list[EpisodeEnded]
    recording_failure: str | None


class Session:
    """It can be asked how things stand at any time, also after it has been cancelled."""

    def __init__(
        self,
        lineups: Sequence[Lineup],
        seed: int,
        recording: Path | None,
        scenes: Sequence[Scene] = (),
        practice: Practice | None = None,
    ) -> None:
        self.lineups = tuple(lineups)
        for lineup in self.lineups:  # it may take seconds, and must not come after joining
            prepare(lineup.knowledge.policy.team.scripts)
        self.seed = seed
        self.scenes = tuple(scenes)
        self.practice = practice
        self.actors: list[Actor] = []
        self.normal_cycles = 0  # the length of the match without extra time, once it is known
        self.lessons_file: Path | None = None  # where to note what is learned, as it happens
        self._recording = recording
        self._recorder: Recorder | None = None
        self._supervisor: Supervisor | None = None
        self._ending = Ending.STOPPED

    async def perform(
        self, host: Host, party: Party, pace: Pace, on_ready: Callable[[], None] = lambda: None
    ) -> None:
        """Give each member of `party` its actor, and play until the end."""
        server = party.parameters.rules.server
        self.normal_cycles = max(int(half_cycles(server) * server.nr_normal_halfs), 0)
        welcomes = tuple(member.welcome for member in party.members)
        parameters = tuple(party.parameters.datagrams.values())
        cast = Cast(
            self.seed,
            self.lineups,
            welcomes,
            parameters,
            self.scenes,
            pace is Pace.LOCKSTEP,
            self.practice,
        )
        self.actors = build_actors(cast)
        with Recorder(self._recording, header_of(cast) if self._recording else {}) as recorder:
            self._recorder = recorder
            self._supervisor = supervisor = Supervisor(host, recorder, pace)
            for actor, member in zip(self.actors, party.members):
                supervisor.add(actor, member.endpoint, member.early)
                if isinstance(actor, Watcher):
                    supervisor.use_as_bell(member.endpoint)
            for actor in self.actors[len(welcomes) :]:
                supervisor.add(actor, None)
            if path := self.lessons_file:
                supervisor.overhear(
                    (QValues, NewGenome), lambda packed: note_lesson(path, self.cycle, packed)
                )
            self._ending = await supervisor.run(on_ready)

    @property
    def clients(self) -> list[Client]:
        return [actor for actor in self.actors if isinstance(actor, Client)]

    @property
    def cycle(self) -> int:
        listeners = [client.listener for client in self.clients]
        return max((max(each.time, each.ruling_time) for each in listeners), default=0)

    @property
    def goals(self) -> tuple[int, int]:
        heard = [client.listener.goals for client in self.clients]
        left, right = (max((each[side] for each in heard), default=0) for side in (LEFT, RIGHT))
        return left, right

    @property
    def student(self) -> Lineup | None:
        """The team that learns."""
        return next((lineup for lineup in self.lineups if lineup.learns), None)

    @property
    def knowledge(self) -> Knowledge | None:
        """The learning team's, if play has begun."""
        outing = self.outing()
        return self.student.knowledge.after(outing) if self.student and outing else None

    def outing(self) -> Outing | None:
        """What the learning team has learned, if play has begun."""
        if self.student is None or self.cycle == 0:
            return None
        (learner,) = (actor for actor in self.actors if isinstance(actor, Learner))
        (breeder,) = (actor for actor in self.actors if isinstance(actor, Breeder))
        sides = {client.welcome.team: client.welcome.side for client in self.clients}
        left, right = self.goals
        played = Played(
            opponent=breeder.opponent,
            seed=self.seed,
            goals=(right, left) if sides.get(self.student.name) == RIGHT else (left, right),
            cycles=self.cycle,
            finished=self._ending is Ending.OVER,
            q_updates=learner.q_updates,
            trial_cycles=breeder.trial_cycles,
        )
        return Outing(played, self.student.knowledge.policy, learner.table, tuple(breeder.findings))

    def report(self) -> Report:
        actors, listeners = self.actors, [client.listener for client in self.clients]
        swaps = [actor.generation_swaps for actor in actors if isinstance(actor, Player)]
        breeders = [actor for actor in actors if isinstance(actor, Breeder)]
        generations = [news for breeder in breeders for news in breeder.generations]
        return Report(
            ending=self._ending,
            goals=self.goals,
            cycles=self.cycle,
            q_updates=sum(actor.q_updates for actor in actors if isinstance(actor, Learner)),
            generation_swaps=max(swaps, default=0),
            champion_changes=sum(news.champion_changed for news in generations),
            generations=generations,
            trial_cycles=sum(breeder.trial_cycles for breeder in breeders),
            trial_cpu_seconds=round(sum(each.sparring.cpu_seconds for each in breeders), 1),
            crashes=self._supervisor.crashes if self._supervisor else [],
            dropped_datagrams=sum(listener.dropped for listener in listeners),
            rejected_messages=sum(actor.rejected_messages for actor in actors),
            server_complaints=dict(sum((each.complaints for each in listeners), Counter())),
            episodes=[it for each in actors if isinstance(each, Trainer) for it in each.episodes],
            recording_failure=self._recorder.failure if self._recorder else None,
        )
