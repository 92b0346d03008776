"""Will the ball get there? The chance that no opponent cuts off a kick."""

import math
from typing import NamedTuple

from touchline.agents.policy.playbook import Tactics
from touchline.agents.world.model import FORGOTTEN_AGE, Tracked, World, in_our_box
from touchline.agents.world.race import LEAST_LAG, arrival, out_of_range
from touchline.runtime.game.geometry import Vec, clamp, scaled
from touchline.runtime.game.modes import is_shoot_out
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import inlined, kernel

REACTION_CYCLES = 1.0  # a kick is seen in the cycle after it
# The spread, in cycles, of an opponent's true margin around the predicted one.
BASE_SPREAD = 0.2
SPREAD_PER_CYCLE = 0.035
SPREAD_PER_AGE = 0.12
MAX_COUNTED_AGE = 8
SAFE_SPREADS = 4.5  # a margin of this many is no risk at all
CATCH_STRETCH = 0.2  # m beyond a sure catch, in the corners of the catchable area


class Flight(NamedTuple):
    """A kick, as far as opponents care."""

    origin: Vec
    way: Vec  # unit vector
    speed: float
    cycles: int  # until the ball is ours again, or in the goal
    head_start: float  # cycles that opponents are assumed to have before the kick


@kernel
def logistic(x: float) -> float:
    return 1.0 / (1.0 + math.exp(-x))


@inlined
def _least_margin(
    world: World, opponent: Tracked, flight: Flight, reach: float, lead: float
) -> float:
    """The opponent's best chance along the flight: by how many spreads he is too late."""
    local = (opponent.pos - flight.origin) * flight.way.conjugate()
    age_spread = BASE_SPREAD + SPREAD_PER_AGE * min(opponent.age, MAX_COUNTED_AGE)
    least, cycle = SAFE_SPREADS, 1
    # Before the ball draws level with him, waiting only helps him.
    while cycle < flight.cycles and flight.speed * world.travel[cycle + 1] < local.real:
        cycle += 1
    while cycle <= flight.cycles:
        point = flight.origin + scaled(flight.way, flight.speed * world.travel[cycle])
        span = reach
        if opponent.goalie and in_our_box(-point, 0.0):
            span = max(reach, opponent.ability.catchable + CATCH_STRETCH)
        time = max(cycle - REACTION_CYCLES + lead, 0.0)
        spread = age_spread + SPREAD_PER_CYCLE * cycle
        if not out_of_range(opponent, point, span, time + least * spread - LEAST_LAG):
            least = min(least, (arrival(opponent, point, span, cycle) - time) / spread)
            if least < -SAFE_SPREADS:
                break
        cycle += 1
    return least


@kernel
def survival(world: World, tactics: Tactics, flight: Flight, floor: float) -> float:
    """The chance that the ball completes `flight`; gives up with 0 once it is under `floor`."""
    distance = flight.speed * world.travel[flight.cycles]
    lunge = tactics.shoot_out_reach if is_shoot_out(world.game.mode) else tactics.tackle_reach
    chance = 1.0
    for slot in range(TEAM_SIZE, PLAYERS):
        opponent = world.players[slot]
        if opponent.age > FORGOTTEN_AGE:
            continue
        age = min(opponent.age, MAX_COUNTED_AGE)
        lead = flight.head_start + tactics.unseen_stride * age
        local = (opponent.pos - flight.origin) * flight.way.conjugate()
        beyond = local.real - clamp(local.real, 0.0, distance)
        reach = opponent.ability.kickable + lunge
        spread = BASE_SPREAD + SPREAD_PER_AGE * age + SPREAD_PER_CYCLE * flight.cycles
        time = flight.cycles - REACTION_CYCLES + lead + SAFE_SPREADS * spread
        limit = reach + opponent.ability.top_speed * time
        if beyond * beyond + local.imag * local.imag > limit * limit:
            continue
        margin = _least_margin(world, opponent, flight, reach, lead)
        if margin < SAFE_SPREADS:
            stopped = logistic(-margin)
            chance *= 1.0 - (0.5 * stopped if opponent.missing else stopped)
            if chance < floor:
                return 0.0
    return chance
