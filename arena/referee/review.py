"""The referee's two ways in: after a player's command, and after the step."""

from touchline.arena.physics.body import Play, clock_stands
from touchline.arena.referee.clock import is_level, watch_clock
from touchline.arena.referee.contact import handles_outside, judge_hands, judge_touch, settle
from touchline.arena.referee.fouls import Verdict, punish_foul, weigh_tackle
from touchline.arena.referee.offside import judge_offside_miss
from touchline.arena.referee.positions import keep_within_fence, line_up
from touchline.arena.referee.shoot_out import (
    begin_shoot_out,
    judge_shoot_out_hands,
    judge_shoot_out_kick,
    shoot_out_foul,
    watch_shoot_out,
)
from touchline.arena.referee.watch import (
    end_pause,
    hold_pause,
    is_pause,
    watch_defence,
    watch_lines,
    watch_restart,
    watch_stuck_ball,
)
from touchline.arena.referee.whistle import announce
from touchline.arena.state import NOBODY, Arena, all_cycles
from touchline.runtime.game.modes import Call, is_shoot_out
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.jit.decorators import kernel


@kernel
def judge_play(arena: Arena, seat: int, play: Play) -> None:
    """Judge what the player in `seat` just did. The caller settles afterwards."""
    player, shooting_out = arena.players[seat], is_shoot_out(arena.mode)
    if play == Play.CATCH and not shooting_out:
        announce(arena, Call.GOALIE_CATCH_BALL, player.side, 0)
    settle(arena)
    if not arena.referee.on_duty or play == Play.MOVE:
        return
    if play == Play.MISS:
        judge_offside_miss(arena, seat)
        return
    kicked = play != Play.CATCH and play != Play.PARRY
    judge_touch(arena, seat, kicked)
    verdict = 0
    between_attempts = arena.mode == Call.PENALTY_MISS or arena.mode == Call.PENALTY_SCORE
    if (play == Play.TACKLE or play == Play.FOUL_TACKLE) and not between_attempts:
        verdict = weigh_tackle(arena, player, play == Play.FOUL_TACKLE)
    if not shooting_out:
        if not kicked:
            judge_hands(arena, seat, play == Play.CATCH)
        elif verdict != Verdict.FAIR:
            punish_foul(arena, seat, verdict)
    elif not kicked:
        judge_shoot_out_hands(arena, seat)
    elif verdict != Verdict.FAIR:
        shoot_out_foul(arena, player.side)
    else:
        judge_shoot_out_kick(arena, seat)


@kernel
def _shoot_out_is_due(arena: Arena) -> bool:
    server = arena.rules.server
    timed = arena.half_cycles >= 0 or server.nr_normal_halfs + server.nr_extra_halfs == 0
    ended = timed and arena.time >= all_cycles(arena) and arena.mode != Call.BEFORE_KICK_OFF
    wanted = server.penalty_shoot_outs and not arena.referee.shoot_out.begun
    return ended and wanted and is_level(arena)


@kernel
def review(arena: Arena) -> None:
    """Look at the match after the step. The caller settles afterwards."""
    referee, server = arena.referee, arena.rules.server
    if not clock_stands(arena.mode):
        watch_clock(arena)
    watch_stuck_ball(arena)
    mode = arena.mode
    if mode != Call.PLAY_ON:
        referee.offside.marked = 0
    if is_pause(mode):
        hold_pause(arena)
        settle(arena)
        end_pause(arena)
        if mode == Call.OFFSIDE and arena.mode != mode:
            referee.waited = 1  # rcssserver counts this cycle towards the free kick
        if arena.mode == Call.KICK_OFF:
            settle(arena)
            line_up(arena)
    elif not is_shoot_out(mode):
        kicking_off = mode == Call.BEFORE_KICK_OFF or mode == Call.KICK_OFF
        if kicking_off and server.use_offside and server.forbid_kick_off_offside:
            line_up(arena)
        keep_within_fence(arena)
        if mode != Call.PLAY_ON and mode != Call.TIME_OVER:
            watch_restart(arena)
        settle(arena)
        if mode != Call.TIME_OVER:
            watch_lines(arena)
        if arena.holder != NOBODY:
            handles_outside(arena, arena.holder)
        for side in (LEFT, RIGHT):
            if server.illegal_defense_number > 0 and arena.mode == Call.PLAY_ON:
                watch_defence(arena, side)
    if _shoot_out_is_due(arena):
        begin_shoot_out(arena)
    if is_shoot_out(arena.mode):
        watch_shoot_out(arena)
    referee.touching_players = 0
    referee.ball_was = arena.ball.pos
