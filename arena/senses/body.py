"""A player's sense of his own body."""

import math

from touchline.arena.physics.angles import heading, unit, wrap_radians
from touchline.arena.physics.head import is_pointing
from touchline.arena.state import HIT_BALL, HIT_PLAYER, HIT_POST, NOBODY, Arena, Player
from touchline.runtime.game.geometry import Vec, direction, length
from touchline.runtime.game.percept import Body, rounded, six_digits
from touchline.runtime.game.pitch import NEUTRAL
from touchline.runtime.jit.decorators import kernel

SPEED_STEP = 0.01


@kernel
def cut_to_degrees(angle: float) -> float:
    """Whole degrees, rounded towards zero."""
    return float(int(math.degrees(angle)))


@kernel
def arm_offset(player: Player) -> Vec:
    """Where he points, in the frame of his face."""
    return (player.arm_target - player.pos) * unit(-player.body - player.neck)


@kernel
def feel(arena: Arena, player: Player, body: Body) -> None:
    """Fill `body` as a `sense_body` message would."""
    server = arena.rules.server
    body.time = arena.time
    body.view_width, body.low_quality = player.view_width, player.low_quality
    body.stamina, body.effort = six_digits(player.stamina), six_digits(player.effort)
    body.capacity = six_digits(player.capacity)
    body.speed = round(length(player.vel) / SPEED_STEP) / 100.0
    body.speed_dir = cut_to_degrees(wrap_radians(heading(player.vel) - player.body - player.neck))
    body.neck = cut_to_degrees(player.neck)
    body.counts = player.counts

    arm_age = arena.steps - player.pointed_at
    body.arm_movable = max(0, server.point_to_ban - arm_age)
    body.arm_expires = max(0, server.point_to_duration - arm_age)
    body.arm_dist = body.arm_dir = 0.0
    if is_pointing(arena, player):
        target = arm_offset(player)
        body.arm_dist = six_digits(rounded(length(target), 1))
        body.arm_dir = float(int(rounded(direction(target), 1)))
    body.attention_side, body.attention_unum = NEUTRAL, 0
    if player.attention != NOBODY:
        speaker = arena.players[player.attention]
        body.attention_side, body.attention_unum = speaker.side, speaker.unum

    body.tackle_expires, body.foul_charged = player.tackle_cycles, player.foul_cycles
    body.card = player.card
    body.hit_ball = player.events & HIT_BALL != 0
    body.hit_player = player.events & HIT_PLAYER != 0
    body.hit_post = player.events & HIT_POST != 0
    body.focus_dist = six_digits(player.focus_dist)
    body.focus_dir = six_digits(math.degrees(player.focus_dir))
