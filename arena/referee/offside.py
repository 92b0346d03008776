"""Offside: players are marked when a team-mate plays the ball, and punished when they play it."""

from touchline.arena.referee.areas import corner_near, in_goal_area, within
from touchline.arena.referee.whistle import award
from touchline.arena.state import Arena, includes
from touchline.runtime.game.geometry import length
from touchline.runtime.game.modes import Call, is_shoot_out
from touchline.runtime.game.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    NEUTRAL,
    PLAYERS,
)
from touchline.runtime.jit.decorators import kernel


@kernel
def _call_offside(arena: Arena, seat: int) -> None:
    offside, margin = arena.referee.offside, arena.rules.server.ckick_margin
    if is_shoot_out(arena.mode) or offside.kicker_side == NEUTRAL:
        return
    offside.spot = spot = complex(offside.line, arena.players[seat].marked_y)
    if abs(spot.real) > HALF_LENGTH or in_goal_area(spot):
        spot = corner_near(spot, GOAL_AREA_X, GOAL_AREA_HALF_WIDTH)
    spot = within(spot, HALF_LENGTH - margin, HALF_WIDTH - margin)
    award(arena, Call.OFFSIDE, offside.kicker_side, spot)


@kernel
def _mark(arena: Arena, toucher: int) -> None:
    """Mark those beyond the halfway line, the ball and the second-last opponent."""
    offside, side = arena.referee.offside, arena.players[toucher].side
    last, second_last = 0.0, 0.0
    for seat in range(PLAYERS):
        player = arena.players[seat]
        if player.present and player.side != side:
            depth = player.pos.real * side
            last, second_last = max(last, depth), max(second_last, min(last, depth))
    line = max(second_last, arena.ball.pos.real * side)
    offside.line = line * side
    for seat in range(PLAYERS):
        player = arena.players[seat]
        beyond = player.side == side and player.pos.real * side > line
        if player.present and beyond and seat != toucher:
            offside.marked |= 1 << seat
            player.marked_y = player.pos.imag


@kernel
def judge_offside_touch(arena: Arena, seat: int, force: float) -> None:
    """`force` is 0 for a collision, which does not change whose kick it was."""
    offside, mode = arena.referee.offside, arena.mode
    if not arena.rules.server.use_offside:
        return
    if offside.touched_at == arena.steps:  # a contested ball puts nobody offside
        offside.marked, offside.kicker_side = 0, NEUTRAL
        return
    offside.touched_at = arena.steps
    if force > 0.0:
        offside.kicker_side = arena.players[seat].side
    if includes(offside.marked, seat):
        _call_offside(arena, seat)
        return
    offside.marked = 0
    if mode != Call.GOAL_KICK and mode != Call.KICK_IN and mode != Call.CORNER_KICK:
        _mark(arena, seat)


@kernel
def judge_offside_miss(arena: Arena, seat: int) -> None:
    """A marked player who tries for a ball nearby is offside, though he misses."""
    gap = length(arena.ball.pos - arena.players[seat].pos)
    near = gap < arena.rules.server.offside_active_area_size
    if near and includes(arena.referee.offside.marked, seat):
        _call_offside(arena, seat)
