"""The online coach: he chooses player types, substitutes, and tells the learner how a half went."""

from touchline.agents.actor.client import field_of
from touchline.agents.actor.watcher import Watcher
from touchline.agents.coaching.mind import CoachMind
from touchline.agents.coaching.thinking import coach_think
from touchline.agents.policy.playbook import Playbook
from touchline.agents.start import start_coach
from touchline.coach.messages import HalfEnded
from touchline.runtime.game.modes import Call
from touchline.runtime.game.parameters import Rules
from touchline.runtime.jit.records import Array, new_array
from touchline.runtime.protocol.client.commands import coach_commands
from touchline.runtime.protocol.client.handshake import Welcome
from touchline.runtime.protocol.client.referee import Ruling

LAST_WHISTLES = (Call.TIME_UP, Call.TIME_OVER)
WHISTLES = (Call.HALF_TIME, Call.TIME_EXTENDED, *LAST_WHISTLES)


class Coach(Watcher):
    def __init__(
        self, name: str, welcome: Welcome, rules: Rules, playbooks: Array[Playbook], *, learns: bool
    ) -> None:
        self._minds = new_array(CoachMind)
        super().__init__(name, welcome, field_of(self._minds, "percept"))
        self._rules = rules
        self._playbooks = playbooks
        self._learns = learns
        self._half_began = (0, 0, 0)  # the cycle, and the goals for and against by then
        self._start_mind()

    def on_restart(self) -> None:
        self._minds = new_array(CoachMind)
        self._start_mind()
        self.listener.brief(field_of(self._minds, "percept"))

    def on_snapshot(self) -> None:
        coach_think(self._minds, 0, self._playbooks)
        if self._order_count[0]:
            for datagram in coach_commands(self._minds[0].orders):
                self.outbox.send(datagram)

    def on_ruling(self, ruling: Ruling) -> None:
        began, scored, conceded = self._half_began
        time = self.listener.ruling_time
        if self._learns and ruling.call in WHISTLES and time > began:
            goals, side = self.listener.goals, self.welcome.side
            self._half_began = time, goals[side], goals[-side]
            last = ruling.call in LAST_WHISTLES
            self.outbox.publish(
                HalfEnded(time, goals[side] - scored, goals[-side] - conceded, last)
            )

    def _start_mind(self) -> None:
        mode = self.listener.mode
        start_coach(self._minds[0], self._rules, self.welcome.side, mode.call, mode.side)
        self._order_count = field_of(self._minds, "orders")["count"].data
