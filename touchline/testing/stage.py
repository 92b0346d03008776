"""A few players alone on the arena's pitch, to try one skill or one restart."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from touchline.agents.policy.playbook import Playbook
from touchline.agents.world.ball import place_ball
from touchline.agents.world.game import set_type
from touchline.arena.physics.stamina import refresh
from touchline.arena.referee.whistle import whistle
from touchline.matches.fast import FastMatch
from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.modes import Call
from touchline.runtime.game.motion import kickable_area
from touchline.runtime.game.orders import Verb
from touchline.runtime.game.pitch import NEUTRAL, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.records import Array

LOOK_AROUND_CYCLES = 8
ROUGHLY = 1.0  # the variance with which players are told where the ball lies
SETTINGS = {"server::auto_mode": False, "player::allow_mult_default_type": True}

Place = tuple[Vec, float]
"""A position in the world frame, and the body's direction in degrees."""


class Stage(FastMatch):
    """Seats 0 to 10 are the left team's numbers 1 to 11, and 11 to 21 the right team's.

    The players first stand and look around. They see the ball only at rest, so `ball_velocity`
    reaches them as a kick would.
    """

    def __init__(
        self,
        books: Sequence[Array[Playbook]],
        seed: int,
        ball: Vec,
        players: Mapping[int, Place],
        *,
        ball_velocity: Vec = 0j,
        mode: tuple[Call, int] = (Call.PLAY_ON, NEUTRAL),
        type_id: int = 0,
    ) -> None:
        super().__init__(books, seed, SETTINGS)
        self.seats = tuple(players)
        arena = self.arena
        arena.mode, arena.mode_side, arena.time = mode[0], mode[1], 1
        whistle(arena, *mode)
        arena.ball.pos = ball
        for seat in range(PLAYERS):
            arena.players[seat].present = seat in players
        for seat, (pos, body) in players.items():
            player = arena.players[seat]
            player.pos, player.type_id = pos, type_id
            player.body = player.next_body = np.radians(body)
            refresh(arena.rules, player)
            world = self.minds[seat].world
            set_type(world, seat % TEAM_SIZE, type_id)
            for mate in range(TEAM_SIZE):
                world.players[mate].sent_off = seat - seat % TEAM_SIZE + mate not in players
            # Held still, he could not turn to search for it.
            place_ball(world.ball, ball * int(world.game.frame), 0j, ROUGHLY)
        for _ in range(LOOK_AROUND_CYCLES):
            self.run(1)
            for seat in players:
                self.hold_still(seat)
        arena.ball.vel = ball_velocity

    def hold_still(self, seat: int) -> None:
        """Withdraw the player's body command for the coming cycle; his head still moves."""
        mind = self.minds[seat]
        for index in range(mind.orders.count):
            command = mind.orders.commands[index]
            if command.verb <= Verb.MOVE or command.verb == Verb.SAY:
                command.verb, command.first = Verb.TURN, 0.0
        mind.act.kicks, mind.act.turn, mind.plan.dribble_until = False, 0.0, 0

    def holders(self) -> list[int]:
        """The seats that have the ball kickable."""
        arena = self.arena
        return [
            seat
            for seat in self.seats
            if abs(arena.players[seat].pos - arena.ball.pos)
            <= kickable_area(arena.rules.server, arena.rules.types[arena.players[seat].type_id])
        ]

    def until(self, done: Callable[[], object], limit: int) -> int | None:
        """Play until `done()` is true, and return the cycles that took; None after `limit`."""
        for cycles in range(1, limit + 1):
            self.run(1)
            if done():
                return cycles
        return None
