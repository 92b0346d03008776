"""The trainer: he sets scenes, one after another, and says how each ended."""

from collections.abc import Sequence

from touchline.agents.actor.client import Client
from touchline.agents.actor.watcher import Watcher
from touchline.runtime.game.modes import Call, is_play_mode
from touchline.runtime.game.percept import Percept, forget
from touchline.runtime.jit.records import new_array
from touchline.runtime.protocol.client.commands import (
    EAR_ON,
    RECOVER,
    START,
    TEAM_NAMES,
    change_mode,
    move_ball,
    move_player,
)
from touchline.runtime.protocol.client.handshake import Welcome
from touchline.runtime.protocol.client.referee import Ruling
from touchline.trainer.scenes import EpisodeEnded, Scene

# Cycles before the first kick-off, in which coaches choose types and players line up.
SETTLING_CYCLES = 5


class IdleTrainer(Client):
    """With no scenes to set, a trainer follows the referee and changes nothing."""

    def __init__(self, name: str, welcome: Welcome) -> None:
        super().__init__(name, welcome, new_array(Percept))

    def on_start(self) -> None:
        self.outbox.send(EAR_ON)


class Trainer(Watcher):
    """Ends the whole run after the last scene."""

    def __init__(self, name: str, welcome: Welcome, scenes: Sequence[Scene]) -> None:
        self._percepts = new_array(Percept)
        super().__init__(name, welcome, self._percepts)
        self.episodes: list[EpisodeEnded] = []
        self._scenes = scenes
        self._cycles_waited = 0
        self._age: int | None = None  # of the episode in play, in cycles
        self._stoppage: str | None = None
        self._scene_announced = False

    def on_start(self) -> None:
        self.outbox.send(EAR_ON)
        super().on_start()

    def on_restart(self) -> None:
        """The episode that was in play begins again."""
        self._age = None

    def on_ruling(self, ruling: Ruling) -> None:
        if self._age is None:
            return
        # What comes before the server has announced the scene's mode belongs to the last episode.
        if not self._scene_announced:
            self._scene_announced = ruling == self._scenes[len(self.episodes)].ruling()
        elif is_play_mode(ruling.call) and ruling.call is not Call.PLAY_ON:
            self._stoppage = self._stoppage or ruling.word

    def on_snapshot(self) -> None:
        forget(self._percepts[0])
        if self._age is not None:
            self._age += 1
            if not self._stoppage and self._age < self._scenes[len(self.episodes)].cycles:
                return
            ended = EpisodeEnded(len(self.episodes), self._stoppage or "timeout", self._age)
            self._age = None
            self.episodes.append(ended)
            self.outbox.publish(ended)
        if len(self.episodes) == len(self._scenes):
            self.outbox.leave(all_over=True)
        elif self._is_ready(scene := self._scenes[len(self.episodes)]):
            self._set(scene)

    def explain(self) -> str:
        return f"{len(self.episodes)} of {len(self._scenes)} episodes played"

    def _is_ready(self, scene: Scene) -> bool:
        """Whether `scene` can be set now; if not, takes a step towards that."""
        if any(player.side not in self.listener.team_names for player in scene.players):
            self.outbox.send(TEAM_NAMES)
            return False
        if self.listener.mode.call is not Call.BEFORE_KICK_OFF or self.cycle > 0:
            return True
        # Leaving this mode by `change_mode` would skip the server's choice of player types.
        self._cycles_waited += 1
        if self._cycles_waited >= SETTLING_CYCLES:
            self.outbox.send(START)
        return False

    def _set(self, scene: Scene) -> None:
        send, ball = self.outbox.send, scene.ball
        send(RECOVER)
        send(move_ball(complex(ball.x, ball.y), complex(ball.vx, ball.vy)))
        for player in scene.players:
            team = self.listener.team_names[player.side]
            send(move_player(team, player.unum, complex(player.x, player.y), player.body))
        send(change_mode(scene.ruling()))
        self._age, self._stoppage, self._scene_announced = 0, None, False
