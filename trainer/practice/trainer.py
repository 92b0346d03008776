"""The trainer of a drill: he sets each start, judges every cycle, and counts the outcomes."""

from typing import Any

import numpy as np

from touchline.agents.actor.watcher import Watcher
from touchline.agents.drills.picture import figure
from touchline.runtime.game.chance import seed_chance
from touchline.runtime.game.conduct import has_referee
from touchline.runtime.game.geometry import wrap
from touchline.runtime.game.modes import Call
from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.percept import Percept, forget
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.jit.records import new_array
from touchline.runtime.protocol.client.commands import (
    EAR_ON,
    RECOVER,
    TEAM_NAMES,
    assign_player_type,
    change_mode,
    move_ball,
    move_player,
)
from touchline.runtime.protocol.client.handshake import Welcome
from touchline.runtime.protocol.client.referee import Ruling
from touchline.trainer.drills.drill import Drill, Outcome
from touchline.trainer.drills.episode import seat_of
from touchline.trainer.ground.ground import LOOK_AROUND_CYCLES
from touchline.trainer.ground.scoring import Score, score_of
from touchline.trainer.practice.messages import Judged
from touchline.trainer.practice.station import ATTACKERS, DEFENDERS, THE_ONE, Station

MAX_VOID_IN_A_ROW = 200
TAKER_PATIENCE = 12  # cycles: a taker who has not kicked by then thinks that it is not his turn
ROLL_CALL_CYCLES = 50  # for the players to show up on the pitch


class DrillTrainer(Watcher):
    """Between episodes the attackers have a free kick, in which our players stand and look."""

    def __init__(
        self, name: str, welcome: Welcome, rules: Rules, drill: Drill, episodes: int, seed: int
    ) -> None:
        self._percepts = new_array(Percept)
        super().__init__(name, welcome, self._percepts)
        self.wanted = episodes
        self.void = 0  # episodes that were broken off; they are not counted
        self.trouble: str | None = None  # why he gave up
        self._drill, self._station = drill, Station(drill, rules)
        # A referee calls fouls in a shoot-out that he did not begin himself.
        self._shoots_out = drill.shoot_out and not has_referee(rules.server)
        full_state = rules.server.fullstate_l and rules.server.fullstate_r
        self._whole_lead_in = 1 if full_state else LOOK_AROUND_CYCLES
        self._seats: list[Any] = []  # the snapshots of the drill's players
        self._lead_in: int | None = None  # cycles of it to go; None before the start is drawn
        self._playing, self._misses = False, 0
        self._counts, self._steps, self._reward = [0] * len(Outcome), 0, 0.0
        self._outcomes: Any = np.zeros(1, np.int64)
        self._rewards: Any = np.zeros(1)
        self._judge()  # compiles, which must not hold up a cycle
        self._draw_start()
        seed_chance(self._station.episode.chance, seed)

    @property
    def score(self) -> Score:
        return score_of(self._drill, self._counts, self._steps, self._reward)

    def on_start(self) -> None:
        self.outbox.send(EAR_ON)
        super().on_start()

    def on_restart(self) -> None:
        self._stop_play()

    def on_snapshot(self) -> None:
        if self.trouble or sum(self._counts) == self.wanted:
            return
        if not self._seats:
            self._call_roll()
        elif not all(player.present for player in self._seats):
            self._give_up("a player has left the pitch")
        elif self._playing:
            self._follow_play()
        elif not any(player.tackling or player.fouled for player in self._seats):
            self._hold_at_start()
        forget(self._percepts[0])

    def explain(self) -> str:
        return f"{sum(self._counts)} of {self.wanted} episodes played: {self.score.counts}"

    def _call_roll(self) -> None:
        sides = {name: side for side, name in self.listener.team_names.items()}
        side = sides.get(DEFENDERS, 0)
        truth, players = self._station.truth, self._percepts[0].snapshot.players
        seats = [players[seat_of(truth, index, side)] for index in range(self._drill.players)]
        if not (side and all(player.present for player in seats)):
            self.outbox.send(TEAM_NAMES)
            self._misses += 1
            if self._misses > ROLL_CALL_CYCLES:
                self._give_up("the drill's players are not all on the pitch")
            return
        self._seats, self._station.episode.side, self._misses = seats, side, 0
        self._attacking_side = RIGHT if side == LEFT else LEFT
        self._stop_play()
        for index in range(self._drill.players):
            unum = int(figure(truth, index).unum)
            self.outbox.send(assign_player_type(self._team_of(index), unum, 0))

    def _follow_play(self) -> None:
        truth = self._station.truth
        truth.cycle = cycle = int(truth.cycle) + 1
        broken_off = self._station.read_picture(self._percepts)
        outcome, reward = self._judge()
        if cycle == 0:
            broken_off = self.listener.mode != self._running_mode()
        elif cycle == TAKER_PATIENCE and self._shoots_out and truth.ball_vel == 0j:
            # Teams take turns in an order of their own, and each set-up calls their next taker.
            self.outbox.send(change_mode(Ruling(Call.PENALTY_SETUP, self._attacking_side)))
            broken_off = True
        if broken_off or (cycle == 0 and outcome):
            self.void, self._misses = self.void + broken_off, self._misses + 1
            if self._misses > MAX_VOID_IN_A_ROW:
                self._give_up(f"{MAX_VOID_IN_A_ROW} starts in a row were decided or broken off")
            self._stop_play()
        elif cycle > 0:
            self._steps, self._reward, self._misses = self._steps + 1, self._reward + reward, 0
            self._counts[outcome] += outcome != Outcome.PLAYING
            self.outbox.publish(
                Judged(self.cycle, reward, outcome, sum(self._counts) / self.wanted)
            )
            if sum(self._counts) == self.wanted:
                self.outbox.leave(all_over=True)
            elif outcome:
                self._stop_play()

    def _hold_at_start(self) -> None:
        if self._lead_in is None:
            self._draw_start()
        self._lead_in = (self._lead_in or self._whole_lead_in) - 1
        send, start = self.outbox.send, self._station.episode.start
        side = -self._attacking_side
        if self._lead_in == 0:
            self._playing, self._station.truth.cycle = True, -1
            send(RECOVER)
            send(change_mode(self._running_mode()))
        send(move_ball(start.ball * side, start.ball_vel * side))
        for index in range(self._drill.players):
            player = figure(start, index)
            body = wrap(player.body + (0.0 if side == LEFT else 180.0))
            team, pos, vel = self._team_of(index), player.pos * side, player.vel * side
            send(move_player(team, int(player.unum), pos, body, vel))

    def _stop_play(self) -> None:
        self._playing, self._lead_in = False, None
        if self._seats:
            self.outbox.send(change_mode(Ruling(Call.FREE_KICK, self._attacking_side)))

    def _give_up(self, trouble: str) -> None:
        self.trouble = trouble
        self.outbox.leave(all_over=True)

    def _running_mode(self) -> Ruling:
        if self._shoots_out:
            return Ruling(Call.PENALTY_TAKEN, self._attacking_side)
        return Ruling(Call.PLAY_ON)

    def _team_of(self, index: int) -> str:
        return DEFENDERS if index <= self._drill.learner else ATTACKERS

    def _draw_start(self) -> None:
        station = self._station
        station.judge.draw_starts(station.episodes, station.rules, THE_ONE)

    def _judge(self) -> tuple[int, float]:
        station, limit = self._station, self._drill.max_cycles
        station.judge.judge(station.episodes, limit, self._outcomes, self._rewards, THE_ONE)
        return self._outcomes.item(), self._rewards.item()
