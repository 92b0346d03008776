"""The online coach: he chooses player types, substitutes, and tells the learner what he sees."""

import math

from touchline.agents.actor.client import field_of
from touchline.agents.actor.watcher import Watcher
from touchline.agents.coaching.mind import CoachMind
from touchline.agents.coaching.tally import chances_of, dense_margin, style_of
from touchline.agents.coaching.thinking import coach_think
from touchline.agents.policy.playbook import Playbook
from touchline.agents.start import start_coach
from touchline.coach.messages import HalfEnded, OpponentMet, Scouted
from touchline.runtime.game.conduct import half_cycles
from touchline.runtime.game.modes import Call
from touchline.runtime.game.parameters import Rules
from touchline.runtime.jit.records import Array, new_array
from touchline.runtime.protocol.client.commands import TEAM_NAMES, coach_commands
from touchline.runtime.protocol.client.handshake import Welcome
from touchline.runtime.protocol.client.referee import Ruling

LAST_WHISTLES = (Call.TIME_UP, Call.TIME_OVER)
WHISTLES = (Call.HALF_TIME, Call.TIME_EXTENDED, *LAST_WHISTLES)
SCOUTING_SHARE = 0.2  # of the first half


class Coach(Watcher):
    def __init__(
        self, name: str, welcome: Welcome, rules: Rules, playbooks: Array[Playbook], *, learns: bool
    ) -> None:
        self._minds = new_array(CoachMind)
        super().__init__(name, welcome, field_of(self._minds, "percept"))
        self._rules = rules
        self._playbooks = playbooks
        self._learns = learns
        self._half_began = (0, 0.0)  # the cycle, and the dense margin by then
        self._scouts_until = SCOUTING_SHARE * half_cycles(rules.server) if learns else math.inf
        self._wants_name = learns
        self._start_mind()

    def on_restart(self) -> None:
        tally, self._minds = self._minds[0].tally, new_array(CoachMind)
        self._minds[0].tally = tally
        self._start_mind()
        self.listener.brief(field_of(self._minds, "percept"))

    def on_snapshot(self) -> None:
        coach_think(self._minds, 0, self._playbooks)
        if self._order_count[0]:
            for datagram in coach_commands(self._minds[0].orders):
                self.outbox.send(datagram)
        if self._wants_name and (name := self.listener.team_names.get(-self.welcome.side)):
            self._wants_name = False
            self.outbox.publish(OpponentMet(self.cycle, name))
        if self.cycle > self._scouts_until:
            self._scouts_until = math.inf
            self.outbox.publish(Scouted(self.cycle, style_of(self._minds[0].tally)))

    def on_ruling(self, ruling: Ruling) -> None:
        if self._wants_name:
            self.outbox.send(TEAM_NAMES)
        (began, margin_then), time = self._half_began, self.listener.ruling_time
        if self._learns and ruling.call in WHISTLES and time > began:
            tally, goals, side = self._minds[0].tally, self.listener.goals, self.welcome.side
            margin = dense_margin(chances_of(tally), (goals[side], goals[-side]))
            self._half_began, last = (time, margin), ruling.call in LAST_WHISTLES
            ended = HalfEnded(time, time - began, margin - margin_then, style_of(tally), last)
            self.outbox.publish(ended)

    def _start_mind(self) -> None:
        mode = self.listener.mode
        start_coach(self._minds[0], self._rules, self.welcome.side, mode.call, mode.side)
        self._order_count = field_of(self._minds, "orders")["count"].data
