"""Kick-offs and set plays, for and against."""

import math

from touchline.agents.attack.support import support
from touchline.agents.defence.goalkeeper import guard_goal, keeper_spot
from touchline.agents.defence.marking import defensive_target, take_up
from touchline.agents.mind import Mind, Task
from touchline.agents.policy.playbook import Playbook
from touchline.agents.skills.body import face, move, turn
from touchline.agents.skills.running import paced_power, run_to
from touchline.agents.world.model import FORGOTTEN_AGE, NOBODY, OURS, THEIR_GOAL, World, on_pitch
from touchline.agents.world.situation import restart_team
from touchline.runtime.game.geometry import Vec, clamp, cross, dot, length, with_length
from touchline.runtime.game.modes import Call, is_offence
from touchline.runtime.game.pitch import CENTRE_CIRCLE_RADIUS, PENALTY_AREA_X, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

KEEP_AWAY = CENTRE_CIRCLE_RADIUS + 0.6  # m from their restart
PLACED_TOLERANCE = 1.0  # m
STANCE_GAP = 0.6  # m behind the ball
STANCE_TOLERANCE = 0.25
DETOUR_GAP = 1.0  # m at which the taker walks round the ball
TAKER_HOME_SHARE = 0.3
LATE_CYCLES = 25  # before the referee would drop the ball
GOOD_PASS_CHANCE = 0.85
HOLD_BEFORE_MOVE = 8  # cycles
THROW_OUT_SPOT = complex(-PENALTY_AREA_X - 2.0, 0.0)
THROW_OUT_Y = 13.0
SECOND_MOVE_CYCLES = 25
FACING_COSINE = 0.9
UPFIELD_TOLERANCE = 20.0  # degrees
IMPATIENCE = 0.01  # of GOOD_PASS_CHANCE, for each cycle at the ball
LOOK_AROUND_CYCLES = 5
NEAR_LINE = 2.0  # m
INFIELD_LEAD = 10.0  # m up the pitch that the taker faces from a line
INFIELD_SHARE, INFIELD_DROP = 0.8, 5.0  # of the ball's x, and m behind that
ROUND_THE_BALL = complex(0.85, 0.53)  # a step of 32 degrees along the circle
ROLLING_SPEED = 0.1  # m per cycle
WALKING_POWER = 50.0


@kernel
def line_up(mind: Mind, book: Playbook) -> None:
    """Before a kick-off, and after a goal."""
    world = mind.world
    spot = book.kick_off[world.me.slot]
    mind.choice.task, mind.choice.target = Task.POSITION, spot
    if length(spot - world.players[world.me.slot].pos) > PLACED_TOLERANCE:
        move(mind, spot)
    else:
        run_to(mind, spot, math.inf, 0.0, 0j)


@kernel
def _taker(world: World, book: Playbook) -> int:
    if world.game.ball_held or world.game.mode == Call.GOAL_KICK:
        return 0
    best, least = NOBODY, math.inf
    for slot in range(1, TEAM_SIZE):
        player = world.players[slot]
        near = length(player.pos - world.ball.pos)
        cost = near + TAKER_HOME_SHARE * min(length(world.homes[slot] - world.ball.pos), near)
        known = player.age <= FORGOTTEN_AGE and not player.missing
        if world.game.mode == Call.KICK_OFF:  # all know the line-up, but few have seen it
            cost, known = length(book.kick_off[slot]), not player.sent_off
        if cost < least and known:
            best, least = slot, cost
    return best


@kernel
def approach_ball(mind: Mind, aim: Vec, power: float) -> bool:
    """Take a stance behind the ball, facing `aim`. True once there, with the body still free."""
    world = mind.world
    player, ball = world.players[world.me.slot], world.ball.pos
    way = with_length(aim - ball, 1.0)
    stance = ball - way * STANCE_GAP
    mind.choice.task = Task.TAKE_RESTART
    placed = length(stance - player.pos) < 2.0 * STANCE_TOLERANCE or mind.plan.ready_cycles > 0
    if world.me.kickable and placed:
        if dot(player.heading, way) > FACING_COSINE or mind.plan.ready_cycles > 0:
            return True
        face(mind, aim)
        return False
    mind.plan.ready_cycles = 0
    if dot(player.pos - ball, way) > 0.0:
        stance += way * complex(0.0, math.copysign(DETOUR_GAP, cross(way, player.pos - ball)))
    run_to(mind, stance, STANCE_TOLERANCE, power, aim)
    return False


@kernel
def _carry_out(mind: Mind) -> bool:
    """The goalie walks a caught ball to the edge of his box, then to its emptier side."""
    world, plan = mind.world, mind.plan
    waited = world.game.tick - world.game.mode_tick
    mind.choice.task = Task.TAKE_RESTART
    moves = min(world.rules.server.goalie_max_moves, 2)
    if (
        plan.catch_moves < moves
        and waited >= HOLD_BEFORE_MOVE + SECOND_MOVE_CYCLES * plan.catch_moves
    ):
        crowd = 0.0
        for slot in range(TEAM_SIZE, 2 * TEAM_SIZE):
            pos = world.players[slot].pos
            crowd += math.copysign(1.0, pos.imag) / (1.0 + length(pos - THROW_OUT_SPOT))
        move(
            mind,
            THROW_OUT_SPOT - complex(0.0, math.copysign(THROW_OUT_Y, crowd) * plan.catch_moves),
        )
        plan.catch_moves, plan.ready_cycles = plan.catch_moves + 1, 0
        return False
    if plan.catch_moves < moves or abs(world.me.body) > UPFIELD_TOLERANCE:
        turn(mind, -world.me.body)
        return False
    return world.me.kickable


@kernel
def _is_late(world: World) -> bool:
    waited = world.game.tick - world.game.mode_tick
    return waited >= world.rules.server.drop_ball_time - LATE_CYCLES


@kernel
def kick_is_due(mind: Mind) -> bool:
    """Whether the options just weighed are good enough, or there is no time to wait for better."""
    world = mind.world
    patience = clamp(1.0 - IMPATIENCE * mind.plan.ready_cycles, 0.0, 1.0)
    return (
        _is_late(world)
        or mind.choice.options[mind.choice.chosen].success > GOOD_PASS_CHANCE * patience
    )


@kernel
def _take(mind: Mind, book: Playbook) -> bool:
    world, plan = mind.world, mind.plan
    if world.game.ball_held:
        ready = _carry_out(mind)
    else:
        aim = THEIR_GOAL
        if not on_pitch(world.ball.pos, NEAR_LINE):
            aim = complex(min(world.ball.pos.real + INFIELD_LEAD, PENALTY_AREA_X), 0.0)
        ready = approach_ball(mind, aim, paced_power(mind, book.tactics, 1.0))
    if not ready or is_offence(world.game.mode):
        return False
    plan.ready_cycles += 1
    waited = world.game.tick - world.game.mode_tick
    settled = plan.ready_cycles > LOOK_AROUND_CYCLES and waited >= book.tactics.restart_wait
    return settled or _is_late(world)


@kernel
def _keep_distance(world: World, target: Vec) -> Vec:
    """The nearest to `target` that the laws allow at their restart."""
    ball = world.ball.pos
    if world.game.mode == Call.GOAL_KICK or world.game.ball_held:
        return complex(min(target.real, PENALTY_AREA_X - 1.0), target.imag)
    if length(target - ball) < KEEP_AWAY:
        target = ball + with_length(target - ball, KEEP_AWAY)
        if not on_pitch(target, 0.0):
            infield = complex(ball.real * INFIELD_SHARE - INFIELD_DROP, 0.0)
            target = ball + with_length(infield - ball, KEEP_AWAY)
    pos = world.players[world.me.slot].pos
    way = with_length(target - pos, 1.0)
    local = (ball - pos) * way.conjugate()
    if 0.0 < local.real < length(target - pos) and abs(local.imag) < CENTRE_CIRCLE_RADIUS - 1.0:
        # The referee would push us back, so go round.
        outward = with_length(pos - ball, KEEP_AWAY + 1.0)
        clockwise = cross(outward, target - ball) >= 0.0
        return ball + outward * (ROUND_THE_BALL if clockwise else ROUND_THE_BALL.conjugate())
    return target


@kernel
def play_restart(mind: Mind, book: Playbook) -> bool:
    """Act in a set play. True if we are the taker, ready to weigh a kick, and have not acted."""
    world = mind.world
    slot, ours = world.me.slot, restart_team(world) == OURS
    rolling = world.game.mode == Call.GOAL_KICK and length(world.ball.vel) > ROLLING_SPEED
    if ours and not rolling and not world.me.barred and _taker(world, book) == slot:
        return _take(mind, book)
    mind.plan.ready_cycles = 0
    if world.players[slot].goalie:
        guard_goal(mind, keeper_spot(world, book.tactics, world.ball.pos))
    elif world.game.mode == Call.KICK_OFF:
        mind.choice.task = Task.POSITION
        run_to(mind, book.kick_off[slot], PLACED_TOLERANCE, WALKING_POWER, world.ball.pos)
    elif ours:
        support(mind, book)
    else:
        take_up(mind, book, _keep_distance(world, defensive_target(mind, book, NOBODY)))
    return False
