"""A player of ours in a drill on a server."""

from typing import Any

import numpy as np

from touchline.agents.actor.client import field_of
from touchline.agents.actor.player import Player
from touchline.agents.policy.playbook import Playbook
from touchline.runtime.game.chance import seed_chance
from touchline.runtime.game.modes import Call
from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.pitch import LEFT
from touchline.runtime.jit.records import Array, new_array
from touchline.runtime.protocol.client.handshake import Welcome
from touchline.trainer.drills.drill import Drill
from touchline.trainer.players.casting import cast_part, orders_of
from touchline.trainer.players.choosing import Chooser, choose
from touchline.trainer.players.entries import act, take_in
from touchline.trainer.players.part import Guide, Part
from touchline.trainer.practice.messages import NO_ACTION, Moved, Taught
from touchline.trainer.practice.station import THE_ONE, Station


class DrillPlayer(Player):
    """He uses `fullstate` if the server sends it, and else his own beliefs."""

    def __init__(
        self,
        name: str,
        welcome: Welcome,
        rules: Rules,
        books: Array[Playbook],
        drill: Drill,
        index: int,
        guide: Guide,
        seed: int,
    ) -> None:
        """`books` are the defenders' and the attackers'; `index` is his among the players."""
        super().__init__(name, welcome, rules, books, learns=False)
        self.chooser = Chooser(len(drill.actions))
        self._drill, self._index, self._guide = drill, index, guide
        self._station, self._parts = Station(drill, rules), new_array(Part)
        self._station.episode.side = welcome.side * (1 if index <= drill.learner else -1)
        self._noisy = not rules.server["fullstate_l" if welcome.side == LEFT else "fullstate_r"]  # type: ignore[index]
        self._moves = orders_of(drill.actions)
        self._seen: Any = np.zeros(drill.features, np.float32)
        self._action: Any = np.zeros(1, np.int64)
        self._age = -1  # of the episode, in cycles
        seed_chance(self._parts[0].chance, seed, index)
        self._take_part()
        self._observe()  # compiles, which must not hold up a cycle

    def take_lessons(self) -> None:
        """Report to the learner, and follow his policy."""
        self.subscriptions = (Taught,)

    def on_restart(self) -> None:
        super().on_restart()
        self._take_part()

    def on_message(self, message: object) -> None:
        if isinstance(message, Taught):
            self.chooser.adopt(message.policy, message.random_share, message.samples)

    def _think(self) -> None:
        station, listener = self._station, self.listener
        # The trainer's call may arrive within the cycle in which he makes it.
        running = listener.mode.call in (Call.PLAY_ON, Call.PENALTY_TAKEN)
        playing = running and (self._age >= 0 or listener.ruling_time < self.cycle)
        self._age = self._age + 1 if playing else -1
        station.episode.playing, station.truth.cycle = playing, self._age
        if not self._noisy:
            station.read_picture(self._percepts)
        take_in(self.minds, self._parts, station.episodes, THE_ONE)
        if self._guide is Guide.GIVEN:
            self._observe()
            methods, weights = self.chooser.methods, self.chooser.weights
            choose(methods, weights, self._parts, self._seen, self._action, THE_ONE)
            if self.subscriptions:
                action = self._action.item() if playing else NO_ACTION
                self.outbox.publish(Moved(self.cycle, tuple(self._seen.tolist()), action))
        given = self._moves, self._action
        act(self.minds, self._parts, station.episodes, self.playbooks, *given, THE_ONE)

    def _observe(self) -> None:
        self._station.judge.observe(self._station.episodes, self._parts, self._seen, THE_ONE)

    def _take_part(self) -> None:
        part, mind = self._parts[0], self.minds[0]
        cast_part(self._drill, self._index, self._guide, part, mind, noisy=self._noisy)
        part.senses = True
        self._percepts = field_of(self.minds, "percept")
