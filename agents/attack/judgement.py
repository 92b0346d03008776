"""What was learned from play: the chance that a pass arrives, and that a place leads to a goal.

Each is a logistic model over a few features, which `train judgement` fits.
"""

import math

from touchline.agents.attack.risk import logistic
from touchline.agents.policy.playbook import FEATURES
from touchline.agents.world.model import THEIR_GOAL, World
from touchline.runtime.game.geometry import Vec, clamp, length
from touchline.runtime.game.pitch import HALF_LENGTH, HALF_WIDTH
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Single

Features = tuple[float, float, float, float, float, float, float, float, float]

# Features are divided by these, to be about 1.
LONG_RUN, LONG_FLIGHT, OLD_SIGHT = 10.0, 10.0, 5.0  # m, cycles, cycles
LEAST_DOUBT = 0.01
FAR_BEFORE_LINE, FAR_BEHIND_LINE = -20.0, 10.0  # m: beyond these, farther is no different


@kernel
def pass_features(
    world: World, receiver: int, target: Vec, cycles: int, reckoned: float, space: float
) -> Features:
    """`reckoned` is the chance by the race to the ball, and `space` is that at the target."""
    mate, way = world.players[receiver], target - world.ball.pos
    distance, chance = length(way), clamp(reckoned, LEAST_DOUBT, 1.0 - LEAST_DOUBT)
    roll = world.travel[cycles]
    end_speed = distance * (roll - world.travel[cycles - 1]) / roll
    return (
        1.0,
        math.log(chance / (1.0 - chance)),
        cycles / LONG_FLIGHT,
        end_speed,
        length(target - mate.pos) / LONG_RUN,
        mate.age / OLD_SIGHT,
        way.real / distance,
        target.real / HALF_LENGTH,
        math.sqrt(space / LONG_RUN),
    )


@kernel
def place_features(world: World, ball: Vec, space: float) -> Features:
    """For having the ball at `ball`, `space` from the nearest opponent."""
    distance = length(THEIR_GOAL - ball)
    nearness = LONG_RUN / (distance + LONG_RUN)
    depth = clamp(ball.real - world.offside_x, FAR_BEFORE_LINE, FAR_BEHIND_LINE) / LONG_RUN
    room = math.sqrt(space / LONG_RUN)
    return (
        1.0,
        distance / HALF_LENGTH,
        nearness,
        abs(ball.imag) / HALF_WIDTH,
        abs(ball.imag) / (distance + 1.0) * nearness,
        depth,
        max(depth, 0.0),
        room,
        room * nearness,
    )


@kernel
def learned_chance(weights: Array[Single], features: Features) -> float:
    total = 0.0
    for index in range(FEATURES):
        total += weights[index] * features[index]
    return logistic(total)
