"""Kicks that take more than one cycle, and keeping the ball from a tackler."""

import math

import numpy as np

from touchline.agents.mind import Mind
from touchline.agents.skills.body import face, kick
from touchline.agents.world.model import FORGOTTEN_AGE, THEIR_GOAL, World, in_our_box, within_lines
from touchline.runtime.game.geometry import Vec, clamp, cross, dot, length, with_length
from touchline.runtime.game.motion import kick_rate
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

# Places around the body, as seen from it, where the ball can be put for the next touch.
SPOT_ANGLES = np.arange(-150.0, 181.0, 30.0)
SPOT_DIRECTIONS = np.exp(1j * np.radians(SPOT_ANGLES))
CLOSE_SPOT = 0.58  # m between centres: clear of a collision, and strong to kick from
EDGE_MARGIN = 0.22  # m inside the kickable area for the far spots
SPOT_MARGIN_PER_SPEED = 0.06  # m more for each m per cycle of the ball, which makes kicks wild

NEAR_OPPONENT = 4.0  # m beyond which nobody touches the ball next cycle
TACKLE_LUNGE = 0.5  # m by which a likely tackle outreaches a kick
DANGER_WIDTH = 0.7  # m over which danger falls from certain to none
DANGER_COST = 2.0  # m per cycle of kick speed that a sure loss outweighs
SPEED_ENOUGH = 0.96  # of the wanted speed
SAFE_DANGER = 0.02
LIKELY_FACING = 0.8  # cosine assumed for an opponent whose body is not known
CATCH_LUNGE = 0.25  # m by which a goalie outreaches his sure catch
LINE_MARGIN = 0.1  # m
EASE_WORTH = 0.05  # breaks ties in favour of a gentle touch and a strong next kick
COLLISION_GAP = 0.75 * CLOSE_SPOT


@kernel
def speed_along(velocity: Vec, way: Vec, push: float, limit: float) -> float:
    """The fastest that a ball at `velocity` can be sent along the unit vector `way`; 0 if not."""
    across = cross(way, velocity)
    if abs(across) >= push:
        return 0.0
    return clamp(dot(way, velocity) + math.sqrt(push * push - across * across), 0.0, limit)


@kernel
def one_kick_speed(world: World, way: Vec) -> float:
    server = world.rules.server
    push = min(world.me.kick_rate * server.maxpower, server.ball_accel_max)
    return speed_along(world.ball.vel, way, push, server.ball_speed_max)


@kernel
def danger_at(world: World, spot: Vec) -> float:
    """About how likely an opponent can kick, tackle or catch a ball at `spot` next cycle."""
    danger = 0.0
    for slot in range(TEAM_SIZE, PLAYERS):
        opponent = world.players[slot]
        offset = spot - opponent.pos - opponent.vel
        if dot(offset, offset) > NEAR_OPPONENT * NEAR_OPPONENT or opponent.frozen > 1:
            continue
        if opponent.missing or opponent.age > FORGOTTEN_AGE:
            continue
        ability, distance = opponent.ability, length(offset)
        ahead = (
            max(dot(offset, opponent.heading) / distance, 0.0)
            if opponent.heading
            else LIKELY_FACING
        )
        step = ability.push * (ability.side_rate + (1.0 - ability.side_rate) * ahead)
        reach = ability.kickable + TACKLE_LUNGE * ahead**4
        if opponent.goalie and in_our_box(-spot, 0.0):
            reach = max(reach, ability.catchable + CATCH_LUNGE)
        danger = max(danger, 0.5 - (distance - step - reach) / (2.0 * DANGER_WIDTH))
    return min(danger, 1.0)


@kernel
def best_spot(world: World, target: Vec, speed: float) -> tuple[Vec, float, float]:
    """Where to put the ball so as to send it to `target` at `speed` next cycle, and be safe.

    Returns the spot, the danger there, and the speed that can then be had.
    """
    me, ball, server = world.me, world.ball, world.rules.server
    player, kind = world.players[me.slot], world.rules.types[me.type_id]
    centre = player.pos + player.vel
    far = player.ability.kickable - EDGE_MARGIN - SPOT_MARGIN_PER_SPEED * length(ball.vel)
    best, best_score, best_danger, best_speed = centre + player.heading * CLOSE_SPOT, -1e9, 1.0, 0.0
    for index in range(2 * len(SPOT_ANGLES)):
        gap = far if index % 2 else CLOSE_SPOT
        spot = centre + player.heading * complex(SPOT_DIRECTIONS[index // 2]) * gap
        travel = spot - ball.pos
        too_far = length(travel - ball.vel) > me.kick_rate * server.maxpower
        if too_far or not within_lines(world, spot, LINE_MARGIN):
            continue
        push = kick_rate(server, kind, gap, SPOT_ANGLES[index // 2]) * server.maxpower
        way = with_length(target - spot, 1.0)
        possible = speed_along(travel * server.ball_decay, way, push, server.ball_speed_max)
        score = min(possible, speed) + EASE_WORTH * (push - length(travel))
        if score > best_score:
            danger = danger_at(world, spot)
            if score - DANGER_COST * danger > best_score:
                best, best_score = spot, score - DANGER_COST * danger
                best_danger, best_speed = danger, possible
    return best, best_danger, best_speed


@kernel
def send_ball(mind: Mind, target: Vec, speed: float) -> bool:
    """Kick towards `target` at `speed`, or set the ball up for it. True if the ball is away."""
    world = mind.world
    way = with_length(target - world.ball.pos, 1.0)
    possible = one_kick_speed(world, way)
    if possible < speed * SPEED_ENOUGH:
        spot, _, later = best_spot(world, target, speed)
        if later > possible or possible == 0.0:
            kick(mind, spot - world.ball.pos)
            return False
    kick(mind, way * min(speed, possible))
    return True


@kernel
def hold_ball(mind: Mind, spot: Vec) -> None:
    """Turn upfield if the ball can be left alone for a cycle; else shield it at `spot`."""
    world = mind.world
    player, rolled = world.players[world.me.slot], world.race.path[1]
    gap = length(rolled - mind.act.next_pos)
    stays = COLLISION_GAP < gap < player.ability.kickable - EDGE_MARGIN
    if (
        stays
        and danger_at(world, rolled) < SAFE_DANGER
        and within_lines(world, rolled, LINE_MARGIN)
    ):
        face(mind, THEIR_GOAL)
    else:
        kick(mind, spot - world.ball.pos)
