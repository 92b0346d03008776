"""What the referee looks at after each step: stoppages, restarts, the lines and the defence."""

from touchline.arena.referee.areas import (
    corner_near,
    entered_goal,
    half_of,
    in_penalty_area,
    on_pitch,
    over_goal_line,
    over_touch_line,
)
from touchline.arena.referee.contact import award_goal_kick
from touchline.arena.referee.positions import clear_penalty_area, keep_within_fence, send_onside
from touchline.arena.referee.whistle import (
    announce,
    award,
    drop_ball,
    is_restart,
    place_ball,
    stand_back,
    whistle,
)
from touchline.arena.state import DEFENDED_ILLEGALLY, NOBODY, Arena, normal_cycles, team_of
from touchline.runtime.game.geometry import length
from touchline.runtime.game.modes import Call, is_offence
from touchline.runtime.game.pitch import HALF_LENGTH, HALF_WIDTH, NEUTRAL, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

GOAL_PAUSE = 50  # cycles
OFFENCE_PAUSE = 30
WALL_FORMS_AFTER = 25
PENALTY_SPOT_X = 41.5


@kernel
def is_pause(mode: int) -> bool:
    """The stoppages that end by themselves."""
    unjudged = mode == Call.FOUL_MULTIPLE_ATTACK or mode == Call.FOUL_BALLOUT
    return mode == Call.GOAL or (is_offence(mode) and not unjudged)


@kernel
def watch_stuck_ball(arena: Arena) -> None:
    referee, server = arena.referee, arena.rules.server
    near = length(arena.ball.pos - referee.stuck_at) <= server.ball_stuck_area
    watching = server.ball_stuck_area > 0.0 and server.drop_ball_time > 0
    if arena.mode == Call.PLAY_ON and near and watching:
        referee.stuck_cycles += 1
        if referee.stuck_cycles < server.drop_ball_time:
            return
        referee.stuck_at = arena.ball.pos
        drop_ball(arena)
    else:
        referee.stuck_at = arena.ball.pos
    referee.stuck_cycles = 0


@kernel
def hold_pause(arena: Arena) -> None:
    """One cycle of the pause after a goal or an offence."""
    referee = arena.referee
    referee.waited += 1
    if not Call.BACK_PASS <= arena.mode <= Call.CATCH_FAULT:
        keep_within_fence(arena)
    if arena.mode == Call.GOAL or referee.waited > WALL_FORMS_AFTER:
        stand_back(arena, arena.mode_side)


@kernel
def end_pause(arena: Arena) -> None:
    """Give the other side its restart once the pause is over."""
    mode, side, ball = arena.mode, arena.mode_side, arena.ball
    if mode == Call.OFFSIDE:
        send_onside(arena, side)
    if mode == Call.GOAL:
        if arena.referee.waited > GOAL_PAUSE:
            award(arena, Call.KICK_OFF, -side, 0j)
    elif arena.referee.waited > OFFENCE_PAUSE:
        foul = mode == Call.FOUL_CHARGE or mode == Call.FOUL_PUSH
        indirect = mode == Call.BACK_PASS or (foul and in_penalty_area(ball.pos, side, ball.radius))
        whistle(arena, Call.INDIRECT_FREE_KICK if indirect else Call.FREE_KICK, -side)


@kernel
def watch_restart(arena: Arena) -> None:
    """Keep opponents from a dead ball until it is in play, and drop it if nobody takes it."""
    referee, ball, mode = arena.referee, arena.ball, arena.mode
    if mode == Call.GOAL_KICK:
        clear_penalty_area(arena, arena.mode_side)
        in_play = not in_penalty_area(ball.pos, NEUTRAL, ball.radius)
    else:
        stand_back(arena, -referee.restart_side)
        in_play = ball.vel != 0j and mode != Call.BEFORE_KICK_OFF
    referee.waited += 1
    if in_play:
        whistle(arena, Call.PLAY_ON, NEUTRAL)
    elif is_restart(mode) and referee.waited == arena.rules.server.drop_ball_time:
        drop_ball(arena)


@kernel
def _score(arena: Arena, side: int) -> None:
    squad = arena.squads[team_of(side)]
    squad.goals += squad.joined > 0
    announce(arena, Call.GOAL, side, squad.goals)
    place_ball(arena, arena.ball.pos)
    if arena.rules.server.golden_goal and 0 <= normal_cycles(arena) <= arena.time:
        whistle(arena, Call.TIME_OVER, NEUTRAL)
    else:
        whistle(arena, Call.GOAL, side)


@kernel
def watch_lines(arena: Arena) -> None:
    """Goals, corners, goal kicks and kick-ins."""
    referee, place, margin = arena.referee, arena.ball.pos, arena.rules.server.ckick_margin
    last_side = NEUTRAL if referee.toucher == NOBODY else arena.players[referee.toucher].side
    if over_goal_line(arena):
        defenders = half_of(place)
        carried_in = arena.holder != NOBODY and arena.players[arena.holder].side != defenders
        if entered_goal(arena) and not referee.indirect and not carried_in:
            _score(arena, -defenders)
        elif last_side == defenders:
            corner = corner_near(place, HALF_LENGTH - margin, HALF_WIDTH - margin)
            award(arena, Call.CORNER_KICK, -defenders, corner)
        elif arena.holder == NOBODY:
            award_goal_kick(arena, defenders)
    elif over_touch_line(arena):
        if last_side == NEUTRAL:
            drop_ball(arena)
        else:
            award(arena, Call.KICK_IN, -last_side, on_pitch(place))


@kernel
def watch_defence(arena: Arena, side: int) -> None:
    """Illegal defense: too many players for too long before their own goal, under attack."""
    server, team = arena.rules.server, team_of(side)
    squad = arena.squads[team]
    attacked = arena.referee.possession == -side and arena.ball.pos.real * side < 0.0
    crowd, count = 0, 0
    for seat in range(team * TEAM_SIZE, (team + 1) * TEAM_SIZE):
        player = arena.players[seat]
        deep = player.pos.real * side < server.illegal_defense_dist_x - HALF_LENGTH
        central = abs(player.pos.imag) < server.illegal_defense_width * 0.5
        if attacked and player.present and deep and central:
            crowd, count = crowd | 1 << seat, count + 1
    if count < server.illegal_defense_number:
        squad.crowded_cycles = 0
        return
    for seat in range(team * TEAM_SIZE, (team + 1) * TEAM_SIZE):
        arena.players[seat].events |= DEFENDED_ILLEGALLY * (crowd >> seat & 1)
    squad.crowded_cycles += 1
    if squad.crowded_cycles >= server.illegal_defense_duration:
        squad.crowded_cycles = 0
        award(arena, Call.ILLEGAL_DEFENSE, side, complex(-side * PENALTY_SPOT_X, 0.0))
