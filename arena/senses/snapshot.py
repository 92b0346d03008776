"""The whole pitch without noise, as `see_global` and `fullstate` give it."""

import math

from touchline.arena.physics.angles import heading, whole_degrees
from touchline.arena.physics.head import is_pointing
from touchline.arena.senses.body import arm_offset
from touchline.arena.state import Arena
from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.percept import Percept, six_digits
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import kernel


@kernel
def _as_sent(vector: Vec) -> Vec:
    return complex(six_digits(vector.real), six_digits(vector.imag))


@kernel
def take_snapshot(arena: Arena, percept: Percept, full: bool) -> None:
    """Add a `fullstate` if `full`, else a `see_global`, whose angles are whole degrees."""
    snapshot = percept.snapshot
    percept.has_snapshot = True
    snapshot.time = arena.time
    snapshot.ball_pos, snapshot.ball_vel = _as_sent(arena.ball.pos), _as_sent(arena.ball.vel)
    for seat in range(PLAYERS):
        player, shown = arena.players[seat], snapshot.players[seat]
        shown.present = player.present
        if not player.present:
            continue
        shown.goalie, shown.card = player.goalie, player.card
        shown.pos, shown.vel = _as_sent(player.pos), _as_sent(player.vel)
        shown.pointing = is_pointing(arena, player)
        shown.point_dir = 0.0
        if shown.pointing and full:  # in radians, and from the face
            shown.point_dir = six_digits(heading(arm_offset(player)))
        elif shown.pointing:
            shown.point_dir = whole_degrees(heading(player.arm_target - player.pos))
        # The text has room for one of these three marks.
        shown.tackling = player.tackle_cycles > 0
        shown.kicking = arena.steps - player.kicked_at <= 1 and not shown.tackling
        shown.fouled = player.foul_cycles > 0 and not (shown.tackling or shown.kicking)
        if full:
            shown.body = six_digits(math.degrees(player.body))
            shown.neck = six_digits(math.degrees(player.neck))
            shown.type_id = player.type_id
            shown.stamina, shown.effort = six_digits(player.stamina), six_digits(player.effort)
            shown.recovery = six_digits(player.recovery)
            shown.capacity = six_digits(player.capacity)
        else:
            shown.body, shown.neck = whole_degrees(player.body), whole_degrees(player.neck)
            shown.fouled &= not shown.pointing  # rcssserver leaves the mark out then
