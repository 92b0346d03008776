"""The body commands, one to a cycle. Each notes what it is expected to do."""

import math

from touchline.agents.mind import Mind
from touchline.runtime.game.geometry import Vec, clamp, direction, length, polar, wrap
from touchline.runtime.game.motion import dash_rate, leg_rotation, turn_rate
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.jit.decorators import kernel

STRAIGHT_ANGLE = 5.0  # degrees off the way that are not worth steering for
TURN_RATHER_ANGLE = 65.0  # beyond this a dash along the old heading is no help


@kernel
def clear_orders(mind: Mind) -> None:
    player, act = mind.world.players[mind.world.me.slot], mind.act
    mind.orders.count = 0
    act.next_pos, act.turn, act.neck_turn = player.pos + player.vel, 0.0, 0.0
    act.dash, act.ball_push, act.kicks, act.tackles = 0j, 0j, False, False


@kernel
def dash(mind: Mind, power: float, angle: float) -> None:
    world = mind.world
    me, server = world.me, world.rules.server
    power = clamp(power, 0.0, server.max_dash_power)
    order(mind.orders, Verb.DASH, power, angle)
    mind.act.dash = world.players[me.slot].heading * (polar(power, angle) if angle else power)
    rate = dash_rate(server, world.rules.types[me.type_id], me.effort, angle)
    mind.act.next_pos += mind.act.dash * rate


@kernel
def dash_by(mind: Mind, push: Vec, power_limit: float) -> None:
    """Accelerate by as much of `push` as one dash gives, without turning."""
    world = mind.world
    angle = wrap(direction(push) - world.me.body)
    kind = world.rules.types[world.me.type_id]
    rate = dash_rate(world.rules.server, kind, world.me.effort, angle)
    dash(mind, min(length(push) / rate, power_limit), angle)


@kernel
def turn(mind: Mind, angle: float) -> None:
    """Turn by as much of `angle` as the speed allows."""
    world = mind.world
    server, speed = world.rules.server, length(world.players[world.me.slot].vel)
    rate = turn_rate(world.rules.types[world.me.type_id], speed)
    moment = clamp(angle / rate, server.minmoment, server.maxmoment)
    order(mind.orders, Verb.TURN, moment, 0.0)
    mind.act.turn = moment * rate


@kernel
def face(mind: Mind, point: Vec) -> None:
    turn(mind, wrap(direction(point - mind.act.next_pos) - mind.world.me.body))


@kernel
def steer(mind: Mind, angle: float, power: float) -> None:
    """Run on while turning by `angle`. Uneven legs turn a runner faster than `turn` does."""
    if abs(angle) < STRAIGHT_ANGLE:
        dash(mind, power, 0.0)
        return
    world = mind.world
    me, server = world.me, world.rules.server
    kind, player = world.rules.types[me.type_id], world.players[me.slot]
    rate = dash_rate(server, kind, me.effort, 0.0)
    per_power = leg_rotation(kind, rate, 0.0)
    widest_by_legs = per_power * server.max_dash_power * (1.0 + server.back_dash_rate)
    widest_by_turn = server.maxmoment * turn_rate(kind, length(player.vel))
    difference = min(abs(angle), widest_by_legs) / per_power
    turn_is_enough = widest_by_turn >= min(abs(angle), widest_by_legs)
    hurried = power >= server.max_dash_power and abs(angle) < TURN_RATHER_ANGLE
    if difference > power and turn_is_enough and not hurried:
        turn(mind, angle)
        return
    outer = min(max(power, difference), server.max_dash_power)
    inner = outer - difference
    inner_power, inner_dir = (
        (inner, 0.0) if inner >= 0.0 else (-inner / server.back_dash_rate, 180.0)
    )
    if angle > 0.0:
        order(mind.orders, Verb.DASH_LEFT, outer, 0.0)
        order(mind.orders, Verb.DASH_RIGHT, inner_power, inner_dir)
    else:
        order(mind.orders, Verb.DASH_LEFT, inner_power, inner_dir)
        order(mind.orders, Verb.DASH_RIGHT, outer, 0.0)
    mind.act.turn = math.copysign(difference * per_power, angle)
    mind.act.dash = player.heading * (0.5 * (outer + inner))
    mind.act.next_pos += mind.act.dash * rate


@kernel
def kick(mind: Mind, velocity: Vec) -> None:
    """Bring the ball as near to `velocity` as one kick can."""
    world = mind.world
    push = velocity - world.ball.vel
    power = min(length(push) / world.me.kick_rate, world.rules.server.maxpower)
    order(mind.orders, Verb.KICK, power, wrap(direction(push) - world.me.body))
    mind.act.kicks = True
    mind.act.ball_push = polar(power * world.me.kick_rate, direction(push))


@kernel
def move(mind: Mind, point: Vec) -> None:
    """Jump to `point`, which the server allows before a kick-off and to a goalie with the ball."""
    order(mind.orders, Verb.MOVE, point.real, point.imag)
    mind.act.next_pos = point
