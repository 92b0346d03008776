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
from touchline.coach.learner import Learner
from touchline.learning.store.knowledge import Knowledge
from touchline.runtime.actors.actor import Actor
from touchline.runtime.actors.joining import Party
from touchline.runtime.actors.shell import Crash
from touchline.runtime.actors.supervisor import Ending, Pace, Supervisor
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.recording.recorder import Recorder
from touchline.runtime.transport.interface import Host
from touchline.trainer.actor import Trainer
from touchline.trainer.scenes import EpisodeEnded, Scene
from touchline.wiring.cast import Cast, Lineup, build_actors, header_of


@attrs.frozen
class Report:
    ending: Ending
    goals: tuple[int, int]  # left, right
    cycles: int
    q_updates: int
    generation_swaps: int
    crashes: list[Crash]
    dropped_datagrams: int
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
    ) -> None:
        self.lineups = tuple(lineups)
        for lineup in self.lineups:  # it may take seconds, and must not come after joining
            prepare(lineup.knowledge.policy.team.scripts)
        self.seed = seed
        self.scenes = tuple(scenes)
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
        half = int(server.half_time) * 1000 // max(int(server.simulator_step), 1)
        self.normal_cycles = max(half * int(server.nr_normal_halfs), 0)
        welcomes = tuple(member.welcome for member in party.members)
        parameters = tuple(party.parameters.datagrams.values())
        cast = Cast(self.seed, self.lineups, welcomes, parameters, self.scenes)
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
    def knowledge(self) -> Knowledge | None:
        """The learning team's, if play has begun."""
        learners = [actor for actor in self.actors if isinstance(actor, Learner)]
        return learners[0].knowledge if learners and self.cycle > 0 else None

    def report(self) -> Report:
        actors, listeners = self.actors, [client.listener for client in self.clients]
        swaps = [actor.generation_swaps for actor in actors if isinstance(actor, Player)]
        return Report(
            ending=self._ending,
            goals=self.goals,
            cycles=self.cycle,
            q_updates=sum(actor.q_updates for actor in actors if isinstance(actor, Learner)),
            generation_swaps=max(swaps, default=0),
            crashes=self._supervisor.crashes if self._supervisor else [],
            dropped_datagrams=sum(listener.dropped for listener in listeners),
            server_complaints=dict(sum((each.complaints for each in listeners), Counter())),
            episodes=[it for each in actors if isinstance(each, Trainer) for it in each.episodes],
            recording_failure=self._recorder.failure if self._recorder else None,
        )
