"""The goalkeeper in open play: catch, save, sweep, or take up position."""

import math

from touchline.agents.mind import Mind, Task
from touchline.agents.policy.playbook import Tactics
from touchline.agents.skills.body import dash_by, turn
from touchline.agents.skills.running import intercept, meet_ball, run_to, sprint_power
from touchline.agents.skills.tackling import heads_into_goal, tackle, tackle_chance
from touchline.agents.world.model import HORIZON, NOBODY, OUR_GOAL, OURS, World, in_our_box
from touchline.agents.world.race import arrival, coasted
from touchline.runtime.game.geometry import Vec, clamp, direction, length, polar, with_length, wrap
from touchline.runtime.game.modes import Call
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.pitch import HALF_LENGTH, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

BOX_MARGIN = 0.3  # m inside the box for a catch to be surely legal
LINE_CLEARANCE = 0.7  # m in front of the goal line
POST_MARGIN = 1.5  # m: a ball passing this near is treated as a shot
FOLLOW_DEPTH = 1.5  # m, the baseline's distance from the goal line
SHUFFLE_RANGE = 3.5  # m that he moves without turning
SETTLED = 0.25  # m
SETTLED_PER_METRE = 0.02  # of the distance to the ball
SQUARE_TOLERANCE = 20.0  # degrees
ASKEW_STEP = 18.0  # degrees
MAX_DEPTH_SHARE = 0.7  # of the way from the goal to the ball
SHOT_ZONE_X = -30.0
SAVE_MARGIN = 0.2  # m inside his reach
CLEAR_CYCLES = 0.5  # early or late by this much, the outcome is no longer in doubt
SURER_BY = 0.3  # m nearer next cycle that make a catch worth putting off
DIAGONAL_SHARE = 0.8
SLOW_BALL = 0.8  # m per cycle: such a ball can wait for a surer catch
SWEEP_RANGE = 28.0  # m from the goal
LAST_TACKLE_CHANCE = 0.15
MAX_ASKEW_STEPS = 3.0
JUST_TACKLED = 4  # cycles


@kernel
def keeper_spot(world: World, tactics: Tactics, ball: Vec) -> Vec:
    """Bisector Intersection Positioning, or the baseline that follows the ball's y."""
    half_goal = 0.5 * world.rules.server.goal_width
    if not tactics.keeper_bisects:
        return complex(FOLLOW_DEPTH - HALF_LENGTH, clamp(ball.imag, -half_goal, half_goal))
    ball = complex(max(ball.real, LINE_CLEARANCE - HALF_LENGTH), ball.imag)
    to_top = length(OUR_GOAL - complex(0.0, half_goal) - ball)
    to_bottom = length(OUR_GOAL + complex(0.0, half_goal) - ball)
    # The bisector divides the goal line in the ratio of the distances to the posts.
    foot = OUR_GOAL + complex(0.0, half_goal * (to_top - to_bottom) / (to_top + to_bottom))
    distance = length(ball - foot)
    # That share of the way to the ball has the x of a weighted mean of goal line and ball.
    least = tactics.keeper_rush if world.game.mode == Call.PENALTY_TAKEN else tactics.keeper_depth
    depth = max(tactics.keeper_advance * distance, min(least, MAX_DEPTH_SHARE * distance))
    spot = foot + with_length(ball - foot, depth)
    return complex(max(spot.real, LINE_CLEARANCE - HALF_LENGTH), spot.imag)


@kernel
def _is_shot(world: World) -> bool:
    return heads_into_goal(world, -world.ball.pos, -world.ball.vel, -POST_MARGIN)


@kernel
def _watch_tackles(world: World) -> None:
    """A ball that leaves a teammate's tackle is a back pass, however fast it comes."""
    ball, server = world.ball, world.rules.server
    if ball.within_reach_of != NOBODY:
        return
    for slot in range(TEAM_SIZE):
        mate = world.players[slot]
        if slot != world.me.slot and mate.frozen >= server.tackle_cycles - JUST_TACKLED:
            local = (ball.pos - mate.pos) * with_length(ball.vel, 1.0).conjugate()
            rolled = server.tackle_dist + JUST_TACKLED * length(ball.vel)
            if 0.0 < local.real < rolled and abs(local.imag) < server.tackle_dist:
                ball.last_touch = OURS


@kernel
def _may_catch(mind: Mind) -> bool:
    world, server = mind.world, mind.world.rules.server
    if world.game.tick - mind.plan.catch_tick <= server.catch_ban_cycle:
        return False
    back_pass = world.ball.last_touch == OURS and server.back_passes
    # A free kick for a back pass is better than a goal.
    last_resort = _is_shot(world) and not world.me.kickable and length(world.ball.vel) > SLOW_BALL
    return not back_pass or last_resort or world.game.mode != Call.PLAY_ON


@kernel
def try_catch(mind: Mind) -> bool:
    world = mind.world
    me, server, ball = world.me, world.rules.server, world.ball
    stretch = world.rules.types[me.type_id].catchable_area_l_stretch
    half_width = 0.5 * server.catchable_area_w
    farthest = math.hypot(server.catchable_area_l * stretch, half_width)
    if me.ball_dist > farthest or ball.missing or not in_our_box(ball.pos, BOX_MARGIN):
        return False
    sure = world.players[me.slot].ability.catchable
    next_dist = length(world.race.path[1] - mind.act.next_pos)
    comes_closer = next_dist < max(sure, me.ball_dist - SURER_BY)
    unhurried = (comes_closer or length(ball.vel) < SLOW_BALL) and world.race.opponent_cycles > 1
    if not _may_catch(mind) or (me.ball_dist > sure and unhurried):
        return False
    angle = me.ball_bearing
    if me.ball_dist > sure:  # the area is a rectangle, which reaches farthest near its diagonal
        slant = math.asin(min(DIAGONAL_SHARE * half_width / me.ball_dist, 1.0))
        angle -= math.copysign(math.degrees(slant), angle)
    aim = clamp(angle, server.min_catch_angle, server.max_catch_angle)
    local = polar(me.ball_dist, me.ball_bearing - aim)
    if local.real <= 0.0 or abs(local.imag) > half_width:
        return False
    order(mind.orders, Verb.CATCH, aim, 0.0)
    mind.plan.catch_tick, mind.plan.catch_moves = world.game.tick, 0
    mind.choice.task = Task.CATCH
    return True


@kernel
def _save(mind: Mind) -> None:
    """Go for the point of a shot's path that he misses by least."""
    world = mind.world
    player = world.players[world.me.slot]
    reach = max(player.ability.catchable, player.ability.kickable) - SAVE_MARGIN
    best, least_late = 1, math.inf
    for cycles in range(1, HORIZON):
        point = world.race.path[cycles]
        if point.real < -HALF_LENGTH:
            break
        late = arrival(player, point, reach, cycles) - cycles
        if late < least_late:
            best, least_late = cycles, late
        if late <= -CLEAR_CYCLES:
            break
    if least_late > CLEAR_CYCLES and tackle_chance(world) > LAST_TACKLE_CHANCE:
        tackle(mind)
    else:
        meet_ball(mind, best, reach, world.rules.server.max_dash_power)


@kernel
def _should_sweep(world: World, tactics: Tactics) -> bool:
    race = world.race
    point = race.path[min(race.mine, HORIZON)]
    if in_our_box(point, BOX_MARGIN):
        return race.mine <= race.opponent_cycles and race.mine <= race.mate_cycles + 1
    first = race.mine + tactics.keeper_sweep_margin <= race.opponent_cycles
    return first and race.mine < race.mate_cycles and length(point - OUR_GOAL) < SWEEP_RANGE


@kernel
def guard_goal(mind: Mind, target: Vec) -> None:
    """Shuffle to `target` side-on to the ball, since dashes are strongest along the body."""
    world = mind.world
    player = world.players[world.me.slot]
    mind.choice.task, mind.choice.target = Task.KEEP_GOAL, target
    offset = target - coasted(player, HORIZON)
    if length(offset) > SHUFFLE_RANGE:
        run_to(mind, target, SETTLED, sprint_power(world), world.ball.pos)
        return
    bearing = wrap(direction(world.race.point - player.pos) - world.me.body)
    askew = bearing - math.copysign(90.0 - 0.5 * SQUARE_TOLERANCE, bearing)
    settled = SETTLED + SETTLED_PER_METRE * world.me.ball_dist
    # The worse his stance, the farther from his place he stops to mend it.
    near_enough = settled * min(abs(askew) / ASKEW_STEP, MAX_ASKEW_STEPS)
    if abs(askew) > SQUARE_TOLERANCE and length(offset) < near_enough:
        turn(mind, askew)
    elif length(offset) > settled:
        dash_by(mind, offset * (1.0 - 0.5 * player.ability.decay), sprint_power(world))


@kernel
def keep_goal(mind: Mind, tactics: Tactics) -> None:
    """All but catching and playing a kickable ball."""
    world = mind.world
    race = world.race
    _watch_tackles(world)
    loose = race.opponent_cycles > min(race.mine, 2) and race.mate_cycles > 0
    if _is_shot(world) and loose and race.point.real < SHOT_ZONE_X:
        _save(mind)
    elif race.opponent_cycles <= 1 and tackle_chance(world) > tactics.tackle_threshold:
        tackle(mind)
    elif _should_sweep(world, tactics) and not world.me.barred:
        intercept(mind)
    else:
        guard_goal(mind, keeper_spot(world, tactics, race.point))
