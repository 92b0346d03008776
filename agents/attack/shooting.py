"""Shots: where to aim, and how likely a goal is."""

import math

import numpy as np

from touchline.agents.attack.passing import TWO_KICK_SPEED, flight_cycles
from touchline.agents.attack.risk import Flight, logistic, survival
from touchline.agents.mind import SHOT_AT_GOAL, Mind, Task
from touchline.agents.policy.playbook import Tactics
from touchline.agents.skills.kicking import one_kick_speed
from touchline.agents.world.model import HORIZON, THEIR_GOAL, World
from touchline.runtime.game.geometry import Vec, length
from touchline.runtime.jit.decorators import kernel

SHOT_RANGE = 26.0  # m from the goal's centre
AIMS = np.linspace(-0.92, 0.92, 13)  # shares of the goal's half width
LIKELY_AIMS = np.array([-0.85, 0.0, 0.85])
LIKELY_SPEED = 2.5  # m per cycle, of a shot that is not yet set up
# The spread of a shot's direction, in radians: from the kick, and from each cycle of flight.
KICK_SPREAD = 0.022
ROLL_SPREAD = 0.012
LOGISTIC_PER_DEVIATION = 1.7  # makes the logistic curve match the normal one
POST_RADIUS = 0.2  # m, with the ball's
OVER_THE_LINE = 0.3  # m that the ball must be predicted beyond it
LONG_SHOT = 0.1  # a smaller chance counts as none
SET_UP_HEAD_START = 0.5  # cycles


@kernel
def goal_chance(
    world: World, tactics: Tactics, origin: Vec, aim: float, speed: float, head_start: float
) -> float:
    half_width = 0.5 * world.rules.server.goal_width
    offset = THEIR_GOAL + complex(0.0, aim * half_width) - origin
    distance = length(offset)
    into_the_net = distance * (1.0 + OVER_THE_LINE / max(offset.real, OVER_THE_LINE))
    cycles = flight_cycles(world, into_the_net, 1, speed, math.inf)
    if cycles == HORIZON or offset.real <= 0.0:
        return 0.0
    spread = distance * math.sqrt(KICK_SPREAD**2 + ROLL_SPREAD**2 * cycles)
    on_target = -1.0
    for post in (-1.0, 1.0):
        room = half_width * (1.0 - post * aim) * offset.real / distance - POST_RADIUS
        on_target += logistic(LOGISTIC_PER_DEVIATION * room / spread)
    if cycles == 1 or on_target < LONG_SHOT:
        return max(on_target, 0.0) if cycles == 1 else 0.0
    way = offset * (1.0 / distance)
    flight = Flight(origin, way, speed, cycles - 1, head_start + tactics.shot_caution)
    return on_target * survival(world, tactics, flight, LONG_SHOT)


@kernel
def likely_goal_chance(world: World, tactics: Tactics, origin: Vec, head_start: float) -> float:
    """A quick estimate for a teammate who will have the ball at `origin`."""
    best = 0.0
    if length(THEIR_GOAL - origin) < SHOT_RANGE:
        for aim in LIKELY_AIMS:
            best = max(best, goal_chance(world, tactics, origin, aim, LIKELY_SPEED, head_start))
    return best


@kernel
def propose_shot(mind: Mind, tactics: Tactics, set_up_chance: float) -> None:
    world, shot = mind.world, mind.choice.options[SHOT_AT_GOAL]
    origin, server = world.ball.pos, world.rules.server
    shot.task, shot.success = Task.SHOOT, 0.0
    if length(THEIR_GOAL - origin) > SHOT_RANGE:
        return
    for aim in AIMS:
        target = THEIR_GOAL + complex(0.0, 0.5 * aim * server.goal_width)
        speed = one_kick_speed(world, (target - origin) * (1.0 / length(target - origin)))
        chance = goal_chance(world, tactics, origin, aim, speed, 0.0)
        harder = TWO_KICK_SPEED * server.ball_speed_max
        if speed < harder and set_up_chance > max(chance, shot.success):
            later = set_up_chance * goal_chance(
                world, tactics, origin, aim, harder, SET_UP_HEAD_START
            )
            if later > chance:
                chance, speed = later, harder
        if chance > shot.success:
            shot.target, shot.speed, shot.success = target, speed, chance
            shot.score = shot.value = chance * tactics.goal_value
