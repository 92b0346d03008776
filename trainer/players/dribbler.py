"""A scripted attacker who keeps the ball close, shields it, and never passes.

Learned policies are measured against him, so a change here outdates their figures.
"""

import math

import numpy as np

from touchline.agents.attack.shooting import SHOT_RANGE, goal_chance
from touchline.agents.mind import Mind
from touchline.agents.policy.playbook import Tactics
from touchline.agents.skills.body import kick
from touchline.agents.skills.kicking import best_spot, one_kick_speed
from touchline.agents.skills.running import meet_ball
from touchline.agents.world.model import (
    FORGOTTEN_AGE,
    HORIZON,
    THEIR_GOAL,
    Tracked,
    World,
)
from touchline.agents.world.race import arrival, coasted, out_of_range
from touchline.runtime.game.chance import draw
from touchline.runtime.game.geometry import Vec, clamp, cross, dot, length, with_length
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.trainer.players.part import Part

# From the way to the goal, the most direct first.
WAYS = np.exp(1j * np.radians(np.array([0, 20, -20, 40, -40, 65, -65, 90, -90, 125, -125, 180])))
BALL_AHEAD, BALL_ASIDE = 0.4, 0.55  # m from the runner when he catches up, away from the defender
RUNNER_REACH = 0.75  # m
COLLISION_GAP = 0.5  # m between centres
LINE_MARGIN = 0.9  # m
CORNERS = np.array([-0.85, 0.85])  # shares of the goal's half width
GOAL_MOUTH = 5.0  # m before the goal line
MAX_CHASE = 20  # cycles
SHORT_RUN, LONG_RUN = 1.6, 4.0  # m from one touch to the next
DEFENDER_REACH = 1.5  # m, by a tackle
CAUTION = 1.0  # cycles by which he wants to be safe
SHOT_CHANCE = 0.6  # of a goal, from which he shoots
# What a touch is worth, beside 1 for one straight at the goal.
RISK_COST = 2.0  # for each cycle by which it is not safe
LONG_COST = 0.3  # of a long run
SIDE_WORTH = 0.3  # of going to the side that he favours in this episode
WHIM = 0.2  # the most that chance adds
SHIELD_WORTH, SHIELD_RISK_COST = -1.5, 8.0  # of shielding the ball, and of surely losing it so


@kernel
def nearest_opponent(world: World) -> Tracked:
    nearest, least = world.their_goalie, math.inf
    for slot in range(TEAM_SIZE, PLAYERS):
        opponent = world.players[slot]
        if opponent.age <= FORGOTTEN_AGE:
            gap = opponent.pos - world.ball.pos
            if dot(gap, gap) < least:
                nearest, least = slot, dot(gap, gap)
    return world.players[nearest]


@kernel
def _margin(world: World, opponent: Tracked, velocity: Vec, cycles: int, floor: float) -> float:
    """By how many cycles the opponent misses a ball that rolls at `velocity`; at most CAUTION.

    It gives up once that is under `floor`.
    """
    margin = CAUTION
    for cycle in range(1, cycles + 1):
        point = world.ball.pos + velocity * world.travel[cycle]
        if not out_of_range(opponent, point, DEFENDER_REACH, cycle + margin):
            margin = min(margin, arrival(opponent, point, DEFENDER_REACH, cycle) - cycle)
            if margin < floor:
                break
    return margin


@kernel
def _shoot(mind: Mind, tactics: Tactics) -> bool:
    world = mind.world
    origin, best, best_chance = world.ball.pos, 0j, SHOT_CHANCE
    for aim in CORNERS:
        target = THEIR_GOAL + complex(0.0, 0.5 * aim * world.rules.server.goal_width)
        way = with_length(target - origin, 1.0)
        speed = one_kick_speed(world, way)
        chance = goal_chance(world, tactics, origin, aim, speed, 0.0)
        if chance > best_chance:
            best, best_chance = way * speed, chance
    if best:
        kick(mind, best)
    return best != 0j


@kernel
def _touch(mind: Mind, part: Part, opponent: Tracked) -> None:
    """Play the ball where it gains most at least risk, or else shield it."""
    world = mind.world
    player, origin = world.players[world.me.slot], world.ball.pos
    stand, ahead = coasted(player, HORIZON), with_length(THEIR_GOAL - GOAL_MOUTH - origin, 1.0)
    favoured = ahead * complex(1.0, SIDE_WORTH * part.habits.side)
    widest = world.half_width - LINE_MARGIN
    # If his own body is in the way of every touch, he brings the ball round to the front.
    best, best_score, best_cycles = stand + ahead * RUNNER_REACH - origin, -math.inf, 1
    for index in range(2 * len(WAYS)):
        long, way = index >= len(WAYS), ahead * complex(WAYS[index % len(WAYS)])
        score = dot(way, favoured) - (LONG_COST if long else 0.0)
        if score + WHIM > best_score:
            score += WHIM * draw(part.chance)
        if score <= best_score:
            continue
        aside = math.copysign(BALL_ASIDE, cross(way, stand - opponent.pos))
        run = LONG_RUN if long else SHORT_RUN
        target = stand + way * complex(run + BALL_AHEAD, aside)
        target = complex(target.real, clamp(target.imag, -widest, widest))
        if target.real > THEIR_GOAL.real - LINE_MARGIN:
            continue
        cycles = 1 + math.ceil(arrival(player, target, RUNNER_REACH, HORIZON))
        velocity = (target - origin) * (1.0 / world.travel[cycles])
        if length(origin + velocity - mind.act.next_pos) < COLLISION_GAP:
            continue
        if length(velocity - world.ball.vel) > world.me.kick_rate * world.rules.server.maxpower:
            continue
        floor = CAUTION - (score - best_score) / RISK_COST
        risk = CAUTION - _margin(world, opponent, velocity, cycles, floor)
        score -= RISK_COST * risk
        if score > best_score:
            best, best_score, best_cycles = velocity, score, cycles
    if -math.inf < best_score < SHIELD_WORTH:
        spot, danger, _ = best_spot(world, THEIR_GOAL, 0.0)
        if best_score < SHIELD_WORTH - SHIELD_RISK_COST * danger:
            best, best_cycles = spot - origin, 1
    kick(mind, best)
    part.dribble_until = world.game.tick + best_cycles


@kernel
def run_on(mind: Mind, at_least: int) -> None:
    """Meet the ball as soon as he can, but not before `at_least` cycles."""
    world = mind.world
    player, cycles = world.players[world.me.slot], max(at_least, 1)
    while True:
        point = world.ball.pos + world.ball.vel * world.travel[cycles]
        if cycles >= MAX_CHASE or arrival(player, point, RUNNER_REACH, cycles) <= cycles:
            break
        cycles += 1
    world.race.path[cycles] = point
    meet_ball(mind, cycles, player.ability.kickable, world.rules.server.max_dash_power)


@kernel
def dribble(mind: Mind, tactics: Tactics, part: Part) -> None:
    world = mind.world
    remaining = part.dribble_until - world.game.tick
    if not world.me.kickable:
        run_on(mind, remaining)
        return
    if length(THEIR_GOAL - world.ball.pos) < SHOT_RANGE and _shoot(mind, tactics):
        return
    opponent = nearest_opponent(world)
    if remaining > 0 and _margin(world, opponent, world.ball.vel, remaining, 0.0) > 0.0:
        run_on(mind, remaining)
    else:
        _touch(mind, part, opponent)
