"""Judging each contact with the ball outside a shoot-out: kicks, tackles, collisions, catches."""

from touchline.arena.physics.collisions import (
    part_from_ball,
    part_players,
    rebound_all,
    shift_all,
    touches_ball,
)
from touchline.arena.referee.areas import (
    corner_near,
    in_penalty_area,
    on_pitch,
    out_of_goal_area,
    out_of_penalty_area,
    over_goal_line,
)
from touchline.arena.referee.offside import judge_offside_touch
from touchline.arena.referee.positions import form_wall
from touchline.arena.referee.whistle import award, whistle
from touchline.arena.state import KICKED_TWICE, NOBODY, PASSED_BACK, Arena, players_of, roster_of
from touchline.runtime.game.modes import Call, is_shoot_out
from touchline.runtime.game.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_X,
    LEFT,
    NEUTRAL,
    RIGHT,
)
from touchline.runtime.jit.decorators import kernel

MAX_PASSES = 10


@kernel
def award_goal_kick(arena: Arena, side: int) -> None:
    y = corner_near(arena.ball.pos, GOAL_AREA_X, GOAL_AREA_HALF_WIDTH).imag
    award(arena, Call.GOAL_KICK, side, complex(-side * GOAL_AREA_X, y))


@kernel
def _judge_restart(arena: Arena, seat: int, kicked: bool) -> None:
    """A kick takes a restart. Its taker may not play the ball again once he has dashed."""
    referee, player, mode = arena.referee, arena.players[seat], arena.mode
    again = referee.taker == seat and player.counts.dash > referee.taker_dashes
    if mode == Call.GOAL_KICK and player.side != arena.mode_side:
        award_goal_kick(arena, arena.mode_side)
    elif again and arena.rules.server.free_kick_faults:
        player.events |= KICKED_TWICE
        spot = out_of_penalty_area(arena.ball.pos, player.side)
        award(arena, Call.FREE_KICK_FAULT, player.side, spot)
    elif kicked and mode != Call.PLAY_ON and mode != Call.OFFSIDE:
        referee.taker, referee.taker_dashes = seat, player.counts.dash
        if mode != Call.GOAL_KICK:
            whistle(arena, Call.PLAY_ON, NEUTRAL)
    elif referee.taker != seat:
        referee.taker = NOBODY


@kernel
def _note_toucher(arena: Arena, seat: int, force: float) -> None:
    """Remember who would have put the ball out, and whether it may yet go in directly."""
    referee = arena.referee
    second_player = referee.indirect_taker != NOBODY and referee.indirect_taker != seat
    if arena.mode == Call.PLAY_ON and second_player:
        referee.indirect = False
    referee.indirect_taker = seat if referee.indirect else NOBODY
    if referee.touch_time < arena.time or force >= referee.touch_force:
        referee.toucher, referee.touch_time, referee.touch_force = seat, arena.time, force


@kernel
def _note_passer(arena: Arena, seat: int, kicked: bool) -> None:
    """Remember whose kick a goalie would be catching, and which team has the ball."""
    referee, side = arena.referee, arena.players[seat].side
    touching = referee.touching_players = referee.touching_players | 1 << seat
    if touching & players_of(LEFT) != 0 and touching & players_of(RIGHT) != 0:
        referee.passer = referee.earlier_passer = NOBODY
    elif kicked:
        if referee.passer != seat:
            referee.passer, referee.earlier_passer = seat, referee.passer
        referee.pass_time = arena.time
    if kicked:
        contested = referee.possession_time == arena.time and referee.possession != side
        referee.possession, referee.possession_time = NEUTRAL if contested else side, arena.time


@kernel
def judge_touch(arena: Arena, seat: int, kicked: bool) -> None:
    """A kick or tackle if `kicked`, else a collision or the goalie's hands."""
    if is_shoot_out(arena.mode) or not arena.referee.on_duty:
        return
    force = arena.kick_force if kicked else 0.0
    judge_offside_touch(arena, seat, force)
    _judge_restart(arena, seat, kicked)
    if not over_goal_line(arena):
        _note_toucher(arena, seat, force)
    _note_passer(arena, seat, kicked)


@kernel
def _is_back_pass(arena: Arena, goalie: int, held: bool) -> bool:
    referee, side = arena.referee, arena.players[goalie].side
    passer, earlier = referee.passer, referee.earlier_passer
    if not arena.rules.server.back_passes or passer == NOBODY or arena.players[passer].side != side:
        return False
    earlier_side = NEUTRAL if earlier == NOBODY else arena.players[earlier].side
    own_save = passer == goalie and earlier_side == -side
    same_moment = referee.pass_time == arena.time and not (held and earlier_side == side)
    return not own_save and not same_moment


@kernel
def handles_outside(arena: Arena, goalie: int) -> bool:
    """Call a catch fault if the ball is outside this goalie's penalty area."""
    side, ball = arena.players[goalie].side, arena.ball
    outside = not in_penalty_area(ball.pos, side, ball.radius)
    if outside:
        award(arena, Call.CATCH_FAULT, side, out_of_penalty_area(ball.pos, side))
    return outside


@kernel
def judge_hands(arena: Arena, goalie: int, held: bool) -> None:
    """A catch if `held`, else a parry."""
    referee, side = arena.referee, arena.players[goalie].side
    if handles_outside(arena, goalie):
        return
    if _is_back_pass(arena, goalie, held):
        arena.players[referee.passer].events |= PASSED_BACK
        award(arena, Call.BACK_PASS, side, out_of_goal_area(arena.ball.pos))
    elif held:
        award(arena, Call.FREE_KICK, side, on_pitch(arena.ball.pos))
        arena.holder = goalie
    else:
        referee.passer = referee.earlier_passer = NOBODY


@kernel
def _collide(arena: Arena) -> None:
    """Separate what overlaps. Touches are judged first: an offender follows a ball placed anew."""
    arena.jostled = False
    for _ in range(MAX_PASSES):
        for seat in roster_of(arena):
            if touches_ball(arena, seat):
                judge_touch(arena, seat, False)
                part_from_ball(arena, arena.players[seat])
        if not part_players(arena) and arena.ball.contacts == 0:
            break
        shift_all(arena)
    rebound_all(arena)


@kernel
def settle(arena: Arena) -> None:
    """Resolve collisions and form any wall that is due, until neither disturbs the other."""
    referee = arena.referee
    for attempt in range(MAX_PASSES + 1):
        if arena.jostled:
            _collide(arena)
        if not referee.clearing or attempt == MAX_PASSES:
            break
        arena.jostled = referee.clearing = form_wall(arena, referee.cleared_side)
    referee.clearing = False
