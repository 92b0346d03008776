"""The penalty shoot-out: set-up, ready, taken, then a miss or a score, by turns at one goal."""

import math

from touchline.arena.referee.areas import (
    entered_goal,
    half_of,
    in_penalty_area,
    inside_circle,
    over_goal_line,
    over_touch_line,
)
from touchline.arena.referee.whistle import announce, award, place_ball, whistle
from touchline.arena.state import NOBODY, Arena, includes, players_of, team_of
from touchline.runtime.game.chance import draw
from touchline.runtime.game.geometry import length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import (
    CENTRE_CIRCLE_RADIUS,
    HALF_LENGTH,
    LEFT,
    NEUTRAL,
    PENALTY_AREA_HALF_WIDTH,
    PLAYERS,
    RIGHT,
)
from touchline.runtime.jit.decorators import kernel

# Metres.
TAKER_REACH = 2.0
GOALIE_LEEWAY = 1.5
GOALIE_ENTRY_X, GOALIE_ENTRY_Y = HALF_LENGTH - 10.0, 10.0
WAITING_X, WAITING_Y, WAITING_RADIUS = HALF_LENGTH + 2.0, 25.0, 2.0  # the idle goalie's places


@kernel
def _toss(arena: Arena) -> int:
    return LEFT if draw(arena.chance) < 0.5 else RIGHT


@kernel
def _next_attempt(arena: Arena) -> None:
    contest = arena.referee.shoot_out
    contest.taking_side = -contest.taking_side
    x = -contest.goal_side * (HALF_LENGTH - arena.rules.server.pen_dist_x)
    award(arena, Call.PENALTY_SETUP, contest.taking_side, complex(x, 0.0))


@kernel
def begin_shoot_out(arena: Arena) -> None:
    contest = arena.referee.shoot_out
    contest.begun, contest.goal_side, contest.taking_side = True, _toss(arena), _toss(arena)
    announce(arena, Call.PENALTY_ONFIELD, contest.goal_side, 0)
    for seat in range(PLAYERS):
        player = arena.players[seat]
        if player.present and player.goalie and player.side != contest.goal_side:
            player.pos = complex(-contest.goal_side * GOALIE_ENTRY_X, GOALIE_ENTRY_Y)
    _next_attempt(arena)


@kernel
def _conclude(arena: Arena, scored: bool) -> None:
    """End the attempt, and the shoot-out if that decides it."""
    server, contest = arena.rules.server, arena.referee.shoot_out
    left, right = arena.squads[0], arena.squads[1]
    whistle(arena, Call.PENALTY_SCORE if scored else Call.PENALTY_MISS, contest.taking_side)
    squad = arena.squads[team_of(contest.taking_side)]
    squad.penalties_taken += 1
    squad.penalties_scored += scored
    lead = left.penalties_scored - right.penalties_scored
    rounds = max(server.pen_nr_kicks, left.penalties_taken, right.penalties_taken)
    # rcssserver notices the limit only after one more kick, whose result does not count.
    if rounds > server.pen_nr_kicks + server.pen_max_extra_kicks:
        contest.winner = _toss(arena) if server.pen_random_winner else NEUTRAL
    elif lead > rounds - right.penalties_taken:
        contest.winner = LEFT
    elif -lead > rounds - left.penalties_taken:
        contest.winner = RIGHT
    else:
        return
    contest.decided = True
    call = Call.PENALTY_DRAW if contest.winner == NEUTRAL else Call.PENALTY_WINNER
    announce(arena, call, contest.winner, 0)


@kernel
def shoot_out_foul(arena: Arena, side: int) -> None:
    """A foul by the takers is a miss, and one by the defenders a goal."""
    announce(arena, Call.PENALTY_FOUL, side, 0)
    _conclude(arena, side != arena.referee.shoot_out.taking_side)


@kernel
def judge_shoot_out_kick(arena: Arena, seat: int) -> None:
    contest, player, mode = arena.referee.shoot_out, arena.players[seat], arena.mode
    taking = player.side == contest.taking_side
    if mode == Call.PENALTY_READY:
        foul = includes(contest.have_shot, seat) if taking else not player.goalie
    elif taking:
        foul = seat != contest.taker or not arena.rules.server.pen_allow_mult_kicks
    else:
        foul = not player.goalie
    if mode == Call.PENALTY_SETUP or (foul and mode <= Call.PENALTY_TAKEN):
        shoot_out_foul(arena, player.side)
    elif mode == Call.PENALTY_READY:
        whistle(arena, Call.PENALTY_TAKEN, contest.taking_side)
        contest.taker = seat
        contest.have_shot |= 1 << seat
        if contest.have_shot & players_of(player.side) == players_of(player.side):
            contest.have_shot &= players_of(-player.side)
    if arena.mode != Call.PENALTY_TAKEN:
        place_ball(arena, arena.ball.pos)


@kernel
def judge_shoot_out_hands(arena: Arena, seat: int) -> None:
    """A catch or a parry ends the attempt."""
    contest, side, ball = arena.referee.shoot_out, arena.players[seat].side, arena.ball
    fair = side != contest.taking_side and in_penalty_area(ball.pos, contest.goal_side, ball.radius)
    if arena.mode == Call.PENALTY_TAKEN and fair:
        _conclude(arena, False)
    elif arena.mode == Call.PENALTY_TAKEN or arena.mode == Call.PENALTY_READY:
        shoot_out_foul(arena, side)
    place_ball(arena, ball.pos)


@kernel
def _in_position(arena: Arena, side: int) -> bool:
    """Whether a team stands as it must: all in the centre circle but for taker and goalies."""
    server, contest = arena.rules.server, arena.referee.shoot_out
    goalie, stray, strays = NOBODY, NOBODY, 0
    for seat in range(PLAYERS):
        player = arena.players[seat]
        if player.present and player.side == side:
            if player.goalie:
                goalie = seat
            elif length(player.pos) > CENTRE_CIRCLE_RADIUS - player.radius:
                stray, strays = seat, strays + 1
    if goalie == NOBODY:
        return False
    x, y = abs(arena.players[goalie].pos.real), abs(arena.players[goalie].pos.imag)
    if side != contest.taking_side:
        in_goal = x >= HALF_LENGTH - server.pen_max_goalie_dist_x and y <= server.goal_width * 0.5
        return strays == 0 and (in_goal or arena.mode == Call.PENALTY_TAKEN)
    aside = x >= HALF_LENGTH - GOALIE_LEEWAY and y >= PENALTY_AREA_HALF_WIDTH - GOALIE_LEEWAY
    if strays > 1 or (strays == 1 and not aside):
        return False
    if arena.mode != Call.PENALTY_SETUP:
        return True
    taker = stray if strays == 1 else goalie
    at_ball = length(arena.players[taker].pos - arena.ball.pos) <= TAKER_REACH
    return not includes(contest.have_shot, taker) if at_ball else strays == 0


@kernel
def _natural_taker(arena: Arena) -> int:
    """The player nearest to the ball who may still shoot; the goalie comes last."""
    contest = arena.referee.shoot_out
    taker, nearest = NOBODY, math.inf
    for seat in range(PLAYERS):
        player = arena.players[seat]
        eligible = player.side == contest.taking_side and not includes(contest.have_shot, seat)
        gap = 4.0 * HALF_LENGTH if player.goalie else length(player.pos - arena.ball.pos)
        if player.present and eligible and gap < nearest:
            taker, nearest = seat, gap
    return taker


@kernel
def _put_in_position(arena: Arena, side: int) -> None:
    contest, running = arena.referee.shoot_out, arena.mode == Call.PENALTY_TAKEN
    taker = contest.taker if contest.taker != NOBODY else _natural_taker(arena)
    goalward = -contest.goal_side
    limit = HALF_LENGTH - arena.rules.server.pen_max_goalie_dist_x
    for seat in range(PLAYERS):
        player = arena.players[seat]
        if not player.present or player.side != side:
            continue
        if seat == taker and side == contest.taking_side:
            if not running:
                player.pos = inside_circle(player.pos, arena.ball.pos, TAKER_REACH)
        elif not player.goalie:
            player.pos = inside_circle(player.pos, 0j, CENTRE_CIRCLE_RADIUS - player.radius)
        elif side == contest.taking_side:
            y = WAITING_Y if player.pos.imag > 0.0 else -WAITING_Y
            player.pos = inside_circle(player.pos, complex(goalward * WAITING_X, y), WAITING_RADIUS)
        elif not running and player.pos.real * goalward < limit:
            player.pos = complex(goalward * (limit + GOALIE_LEEWAY), 0.0)


@kernel
def _time_allowed(arena: Arena) -> int:
    server = arena.rules.server
    if arena.mode == Call.PENALTY_SETUP:
        return server.pen_setup_wait
    if arena.mode == Call.PENALTY_READY:
        return server.pen_ready_wait
    return (
        server.pen_taken_wait if arena.mode == Call.PENALTY_TAKEN else server.pen_before_setup_wait
    )


@kernel
def watch_shoot_out(arena: Arena) -> None:
    """One cycle of a shoot-out."""
    referee, contest, mode = arena.referee, arena.referee.shoot_out, arena.mode
    referee.waited += 1
    time_is_up = referee.waited > _time_allowed(arena)
    if contest.decided:
        whistle(arena, Call.TIME_OVER, NEUTRAL)
        return
    if mode > Call.PENALTY_TAKEN:
        place_ball(arena, arena.ball.pos)
        if time_is_up:
            _next_attempt(arena)
        return
    if mode == Call.PENALTY_SETUP and not time_is_up:
        return
    for side in (contest.taking_side, -contest.taking_side):
        if not _in_position(arena, side):
            if not arena.rules.server.pen_coach_moves_players:
                shoot_out_foul(arena, side)
                return
            _put_in_position(arena, side)
    if mode == Call.PENALTY_SETUP:
        whistle(arena, Call.PENALTY_READY, contest.taking_side)
    elif time_is_up:
        _conclude(arena, False)
    elif mode == Call.PENALTY_TAKEN and (over_goal_line(arena) or over_touch_line(arena)):
        _conclude(arena, entered_goal(arena) and half_of(arena.ball.pos) == contest.goal_side)
        place_ball(arena, arena.ball.pos)
