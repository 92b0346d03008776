"""Announcing calls and changing the play mode.

A whistle only notes that players must stand back; `contact.settle` moves them. That keeps the call
tree free of cycles, since moving players can cause touches, and touches can cause whistles.
"""

from touchline.arena.referee.areas import out_of_penalty_area
from touchline.arena.state import NOBODY, Arena
from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.modes import Call, is_offence, is_shoot_out
from touchline.runtime.game.percept import MAX_CALLS
from touchline.runtime.game.pitch import NEUTRAL
from touchline.runtime.jit.decorators import kernel


@kernel
def is_restart(mode: int) -> bool:
    return Call.KICK_OFF <= mode <= Call.GOAL_KICK or mode == Call.INDIRECT_FREE_KICK


@kernel
def announce(arena: Arena, call: int, side: int, number: int) -> None:
    news = arena.news
    if news.call_count < MAX_CALLS:
        heard = news.calls[news.call_count]
        heard.time, heard.call, heard.side, heard.number = arena.time, call, side, number
        news.call_count += 1


@kernel
def stand_back(arena: Arena, side: int) -> None:
    """Have the players of `side`, or all for NEUTRAL, sent away from the ball."""
    arena.referee.clearing, arena.referee.cleared_side = arena.referee.on_duty, side


@kernel
def whistle(arena: Arena, mode: int, side: int) -> None:
    """Change the play mode, and forget what no longer matters in it."""
    referee = arena.referee
    arena.mode, arena.mode_side = mode, side
    referee.waited = 0
    if mode == Call.PLAY_ON:
        referee.play_on_since = arena.time
    else:
        referee.offside.marked = 0
        referee.taker = referee.toucher = referee.passer = referee.earlier_passer = NOBODY
        if mode != Call.DROP_BALL:
            referee.indirect, referee.indirect_taker = mode == Call.INDIRECT_FREE_KICK, NOBODY
    if is_restart(mode) or mode == Call.DROP_BALL:
        referee.restart_side = side
        stand_back(arena, -side)
    elif mode == Call.GOAL or is_offence(mode):
        referee.restart_side = -side
    if is_shoot_out(mode) and mode != Call.PENALTY_TAKEN:
        referee.shoot_out.taker = NOBODY
    if mode != Call.GOAL:  # a goal is announced with the score
        announce(arena, mode, side, 0)


@kernel
def place_ball(arena: Arena, place: Vec) -> None:
    arena.ball.pos, arena.ball.vel, arena.ball.accel = place, 0j, 0j
    arena.holder = NOBODY


@kernel
def award(arena: Arena, mode: int, side: int, place: Vec) -> None:
    place_ball(arena, place)
    whistle(arena, mode, side)


@kernel
def drop_ball(arena: Arena) -> None:
    award(arena, Call.DROP_BALL, NEUTRAL, out_of_penalty_area(arena.ball.pos, NEUTRAL))
    whistle(arena, Call.PLAY_ON, NEUTRAL)
