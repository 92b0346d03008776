"""Where the referee makes players stand."""

import math

from touchline.arena.referee.areas import in_penalty_area, outside_circle, within
from touchline.arena.state import Arena
from touchline.runtime.game.chance import uniform
from touchline.runtime.game.geometry import Vec, clamp, length, with_length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import (
    CENTRE_CIRCLE_RADIUS,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_X,
    PLAYERS,
)
from touchline.runtime.jit.decorators import kernel

FENCE_X, FENCE_Y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN
WALL_DISTANCE = 9.15
CLOSE_WALL_DISTANCE = HALF_LENGTH - GOAL_AREA_X
WALL_SLACK = 1e-5  # so that a player sent to the wall is not sent again
OFFSIDE_SPOT_RADIUS = 2.5


@kernel
def keep_within_fence(arena: Arena) -> None:
    for seat in range(PLAYERS):
        player = arena.players[seat]
        beyond_x, beyond_y = abs(player.pos.real) - FENCE_X, abs(player.pos.imag) - FENCE_Y
        if player.present and (beyond_x > 0.0 or beyond_y > 0.0):
            # He goes to the nearest fence line, which need not be the one that he crossed.
            place = within(player.pos, FENCE_X, FENCE_Y)
            if abs(beyond_x) < abs(beyond_y):
                player.pos = complex(math.copysign(FENCE_X, place.real), place.imag)
            else:
                player.pos = complex(place.real, math.copysign(FENCE_Y, place.imag))


@kernel
def line_up(arena: Arena) -> None:
    """For a kick-off: each team in its own half, and the defenders outside the centre circle."""
    taking = arena.mode == Call.KICK_OFF and arena.rules.server.forbid_kick_off_offside
    for seat in range(PLAYERS):
        player = arena.players[seat]
        if not player.present:
            continue
        if player.pos.real * player.side > 0.0:
            if taking:
                player.pos = complex(-player.side * player.radius, player.pos.imag)
            else:
                x = -player.side * uniform(arena.chance, 0.0, HALF_LENGTH)
                player.pos = complex(x, uniform(arena.chance, -HALF_WIDTH, HALF_WIDTH))
        if player.side != arena.referee.restart_side:
            player.pos = outside_circle(player.pos, 0j, CENTRE_CIRCLE_RADIUS + player.radius)


@kernel
def _along_fence(centre: float, fence: float, radius: float, offset: float) -> float:
    """How far to the side a circle about the ball meets a fence, on the side of `offset`."""
    reach = math.sqrt(max(0.0, radius * radius - (fence - abs(centre)) ** 2)) + WALL_SLACK
    return -reach if offset < 0.0 else reach


@kernel
def _wall_place(ball: Vec, place: Vec, distance: float, size: float, on_line: bool) -> Vec:
    """The nearest place for a player of radius `size` that is `distance` clear of the ball."""
    radius = distance + size
    place = ball + with_length(place - ball, radius + WALL_SLACK)
    cornered = abs(ball.real) > FENCE_X - distance and abs(ball.imag) > FENCE_Y - distance
    if cornered and abs(place.real) > HALF_LENGTH and abs(place.imag) > HALF_WIDTH:
        place = 2.0 * ball - place
    if on_line and abs(place.real) > HALF_LENGTH:
        x, gap = math.copysign(HALF_LENGTH, place.real), place - ball
        place = complex(x, ball.imag + gap.imag / gap.real * (x - ball.real))
    if abs(place.real) > FENCE_X:
        aside = _along_fence(ball.real, FENCE_X, radius, place.imag - ball.imag)
        place = complex(math.copysign(FENCE_X, place.real), ball.imag + aside)
    if abs(place.imag) > FENCE_Y:
        aside = _along_fence(ball.imag, FENCE_Y, radius, place.real - ball.real)
        place = complex(ball.real + aside, math.copysign(FENCE_Y, place.imag))
    if abs(place.real) > FENCE_X or abs(place.imag) > FENCE_Y:
        place = 2.0 * ball - place
    return place


@kernel
def form_wall(arena: Arena, side: int) -> bool:
    """Send the players of `side`, or all for NEUTRAL, from the ball. Return whether any moved."""
    mode, ball = arena.mode, arena.ball
    foul = mode == Call.FOUL_CHARGE or mode == Call.FOUL_PUSH
    close = mode == Call.ILLEGAL_DEFENSE or mode == Call.BACK_PASS
    close = close or (foul and in_penalty_area(ball.pos, arena.mode_side, ball.radius))
    distance = CLOSE_WALL_DISTANCE if close else WALL_DISTANCE
    # Against an indirect free kick, players may stand on the goal line however near it is.
    on_line = foul or mode == Call.BACK_PASS or mode == Call.INDIRECT_FREE_KICK
    moved = False
    for seat in range(PLAYERS):
        player = arena.players[seat]
        exempt = player.side == -side or (on_line and abs(player.pos.real) >= HALF_LENGTH)
        near = length(player.pos - ball.pos) <= distance + player.radius
        if player.present and near and not exempt:
            player.pos = _wall_place(ball.pos, player.pos, distance, player.radius, on_line)
            player.vel = player.accel = 0j
            moved = True
    return moved


@kernel
def clear_penalty_area(arena: Arena, side: int) -> None:
    """For a goal kick by `side`, put its opponents on the nearest edge of its penalty area."""
    for seat in range(PLAYERS):
        player = arena.players[seat]
        if not player.present or player.side == side:
            continue
        if in_penalty_area(player.pos, side, player.radius):
            x, y = abs(player.pos.real), player.pos.imag
            front, flank = PENALTY_AREA_X - player.radius, PENALTY_AREA_HALF_WIDTH + player.radius
            if min(x - front, HALF_LENGTH + player.radius - x) < flank - abs(y):
                x = front
            else:
                x, y = (front if x >= HALF_LENGTH else x), math.copysign(flank, y)
            player.pos = complex(-side * x, y)


@kernel
def send_onside(arena: Arena, side: int) -> None:
    """After an offside by `side`, keep its players on the pitch and behind the offence."""
    spot = arena.referee.offside.spot
    line = spot.real * side  # this and x grow towards the goal that they attack
    for seat in range(PLAYERS):
        player = arena.players[seat]
        if not player.present or player.side != side:
            continue
        player.pos = outside_circle(player.pos, spot, OFFSIDE_SPOT_RADIUS)
        x, y = player.pos.real * side, player.pos.imag
        if not -HALF_LENGTH <= x <= line or abs(y) > HALF_WIDTH:
            x = line if abs(x - line) < abs(x + HALF_LENGTH) else -HALF_LENGTH
            x -= arena.rules.server.offside_kick_margin
            player.pos = complex(x * side, clamp(y, -HALF_WIDTH, HALF_WIDTH))
