"""The player: datagrams in, one datagram of commands out in each cycle."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from touchline.agents.actor.client import Client, field_of
from touchline.agents.actor.messages import Experience, NewGenome, QValues
from touchline.agents.actor.waiting import awaits_sight
from touchline.agents.explain import explain
from touchline.agents.mind import Mind
from touchline.agents.policy.playbook import Playbook
from touchline.agents.policy.policy import set_genome
from touchline.agents.policy.sheet import Script
from touchline.agents.scripting.adviser import hire_adviser
from touchline.agents.start import start_player
from touchline.agents.thinking import think
from touchline.runtime.game.conduct import has_referee
from touchline.runtime.game.modes import Call
from touchline.runtime.game.parameters import Rules
from touchline.runtime.jit.records import Array, new_array
from touchline.runtime.protocol.client.commands import DONE, IGNORE_OPPONENTS
from touchline.runtime.protocol.client.handshake import Post, Welcome
from touchline.runtime.protocol.client.reader import BODY, SIGHT, THINK
from touchline.runtime.protocol.client.referee import Ruling
from touchline.runtime.protocol.client.writer import write_orders
from touchline.runtime.protocol.text import Text

# Seconds. In real time, a `see` that is due but has not come by then is taken to be lost.
SIGHT_PATIENCE = 0.012
EXPLORATION = 0.2  # the share of random stances in a learning team's duels


class Player(Client):
    def __init__(
        self,
        name: str,
        welcome: Welcome,
        rules: Rules,
        playbooks: Array[Playbook],
        *,
        learns: bool,
        scripts: Sequence[Script] = (),
    ) -> None:
        """`playbooks` may be shared: a player that learns keeps a copy of his own."""
        self.minds = new_array(Mind)
        super().__init__(name, welcome, field_of(self.minds, "percept"))
        self.subscriptions = (QValues, NewGenome) if learns else ()
        self.generation_swaps = 0
        self._rules = rules
        self._learns = learns
        self.playbooks: Any = np.array(playbooks) if learns else playbooks
        if learns:
            self.playbooks[0].exploration = EXPLORATION
        self._next_genome: NewGenome | None = None
        self._synch_mode = bool(rules.server.synch_mode)
        self._sight_patience = SIGHT_PATIENCE + int(rules.server.synch_see_offset) / 1000
        refereed = has_referee(rules.server)
        self._longest_set_play = (int(rules.server.drop_ball_time) if refereed else 0) or math.inf
        self._texts = new_array(Text)
        self._written = np.asarray(self._texts[0].chars).data
        self._acted_at = -1
        self._start_mind()
        self._adviser = hire_adviser(scripts, self.minds, 0, self.playbooks)

    def on_start(self) -> None:
        self.outbox.send(IGNORE_OPPONENTS)

    def on_restart(self) -> None:
        self.minds = new_array(Mind)
        self._start_mind()
        self._adviser = None  # a function that has failed would only fail again
        self.listener.brief(field_of(self.minds, "percept"))

    def on_news(self, news: int) -> None:
        if self._synch_mode:
            if news & THINK:
                self._act()
        elif news & BODY:
            self._awaiting_sight = False
            if self.cycle == self._acted_at and self.listener.clock_runs:
                return  # a duplicate
            if awaits_sight(self.minds):
                self._awaiting_sight = True
                self.outbox.set_timer(self._sight_patience)
            else:
                self._act_in_real_time()
        elif news & SIGHT:
            self.on_timer()

    def on_timer(self) -> None:
        if self._awaiting_sight:
            self._act_in_real_time()

    def on_ruling(self, ruling: Ruling) -> None:
        if ruling == (Call.RED_CARD, self.welcome.side, self.welcome.unum):
            self.outbox.leave(all_over=False)
        self._swap_if_stopped()

    def on_message(self, message: object) -> None:
        if isinstance(message, QValues):
            self.playbooks["duel_q"][0, list(message.cells)] = message.values
        elif isinstance(message, NewGenome):
            self._next_genome = message
            self._swap_if_stopped()

    def explain(self) -> str:
        return explain(self.minds[0])

    def _start_mind(self) -> None:
        welcome, mode = self.welcome, self.listener.mode
        goalie = welcome.post is Post.GOALIE
        mind = self.minds[0]
        start_player(mind, self._rules, welcome.side, welcome.unum, goalie, mode.call, mode.side)
        self._orders = field_of(self.minds, "orders")
        self._transitions = field_of(self.minds, "transition")
        # Python reads a flag through a memoryview far faster than through its record.
        self._has_body = field_of(self.minds, "percept")["has_body"].data
        self._has_transition = self._transitions["fresh"].data
        self._awaiting_sight = False

    def _act_in_real_time(self) -> None:
        self._awaiting_sight, self._acted_at = False, self.cycle
        self.outbox.set_timer(None)
        self.listener.infer_lost_call(self._longest_set_play)
        self._act()

    def _act(self) -> None:
        if not self._has_body[0]:  # it was lost, or he joined in the middle of a cycle
            if self._synch_mode:
                self.outbox.send(DONE)
            return
        self._think()
        if self._learns and self._has_transition[0]:
            _, *step = self._transitions.item()
            self.outbox.publish(Experience(self.cycle, self.welcome.unum, *step))
        if length := write_orders(self._orders, self._texts, self._synch_mode):
            self.outbox.send(self._written[:length].tobytes())

    def _think(self) -> None:
        think(self.minds, 0, self.playbooks)
        if self._adviser:
            self._adviser.finish_decision()

    def _swap_if_stopped(self) -> None:
        if self._next_genome and self.listener.mode.call is not Call.PLAY_ON:
            set_genome(self.playbooks, self._next_genome.genome)
            self._next_genome = None
            self.generation_swaps += 1
