"""How soon players reach places, and the intercept table built from that."""

import math

from touchline.agents.world.model import (
    FORGOTTEN_AGE,
    HORIZON,
    NEVER,
    NOBODY,
    Ability,
    Tracked,
    World,
    in_our_box,
)
from touchline.runtime.game.geometry import Vec, dot, length, scaled
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import inlined, kernel

# Fitted to the server's motion: a run from rest lags one at top speed by a time that saturates
# over the first metre, and steering by a two-leg dash or a turn costs these many cycles.
RUN_UP_DISTANCE = 0.45  # m
QUARTER_TURN_CYCLES = 0.9
HALF_TURN_CYCLES = 1.3
UNKNOWN_HEADING_COSINE = 0.6
MAX_SIDESTEP = 3.0  # m: over a longer way, steering is quicker

LEAST_LAG = 0.2  # cycles that any run loses against a flying start
OUT_OF_THE_RACE = 6  # cycles behind a teammate at which our own time no longer matters
CONTROL_MARGIN = 0.12  # m inside the kickable area that an interception aims for
UNSEEN_GAIN = 0.3  # cycles that an opponent may have gained for each one unseen
MAX_UNSEEN_GAIN = 2.0
UNSEEN_LOSS = 0.1  # cycles by which a teammate is trusted less for each one unseen


@kernel
def run_cycles(ability: Ability, distance: float) -> float:
    """Cycles of full dashes that cover `distance` from rest."""
    return distance * (ability.pace + (ability.coast - 1.0) / (distance + RUN_UP_DISTANCE))


@kernel
def coasted(player: Tracked, cycles: int) -> Vec:
    """Where the player drifts to without dashing."""
    decay = player.ability.decay
    if cycles <= 2:
        return player.pos + scaled(player.vel, cycles if cycles < 2 else 1.0 + decay)
    return player.pos + scaled(player.vel, player.ability.coast)


@inlined
def ways_to_go(ability: Ability, distance: float, cosine: float) -> tuple[float, float]:
    """Cycles to cover `distance` by steering, and by dashing sideways or backwards.

    `cosine` is that of the angle between the body and the way.
    """
    quarters = math.sqrt(max(1.0 - abs(cosine), 0.0))  # close to the angle off the body's axis
    behind = cosine < 0.0
    about_turn = HALF_TURN_CYCLES * behind  # a conditional here slows the whole match
    turning = about_turn + (QUARTER_TURN_CYCLES - about_turn) * quarters
    steering = turning + run_cycles(ability, distance)
    if distance > MAX_SIDESTEP:
        return steering, math.inf
    rate = ability.back_rate if behind else 1.0
    return steering, run_cycles(ability, distance / (rate + (ability.side_rate - rate) * quarters))


@inlined
def arrival(player: Tracked, point: Vec, reach: float, cycles: int) -> float:
    """Cycles that `player` needs to have `point` within `reach`, `cycles` from now.

    Negative, by how far inside he is, when he drifts there anyway.
    """
    offset = point - coasted(player, cycles)
    distance = length(offset)
    if distance <= reach:
        return (distance - reach) / player.ability.push + player.frozen
    cosine = dot(offset, player.heading) / distance if player.heading else UNKNOWN_HEADING_COSINE
    steering, sidestepping = ways_to_go(player.ability, distance - reach, cosine)
    return min(steering, sidestepping) + player.frozen


@kernel
def out_of_range(player: Tracked, point: Vec, reach: float, cycles: float) -> bool:
    """True if not even a flying start brings `point` within `reach`. Far cheaper than `arrival`."""
    gap, span = point - player.pos - player.vel, reach + player.ability.top_speed * max(cycles, 0.0)
    return dot(gap, gap) > span * span


@kernel
def cycles_to_ball(world: World, slot: int, head_start: float, limit: int) -> int:
    """When the player can first play the ball; NEVER if not within `limit` cycles."""
    player, path = world.players[slot], world.race.path
    ability = player.ability
    if not out_of_range(player, path[0] + player.vel, ability.kickable, 0.0) and player.frozen == 0:
        return 0
    reach = ability.kickable - (CONTROL_MARGIN if slot < TEAM_SIZE else 0.0)
    hands = max(reach, ability.catchable) if player.goalie else reach
    for cycles in range(1, min(limit, HORIZON - 1) + 1):
        point = path[cycles]
        if not out_of_range(player, point, hands, cycles + head_start - LEAST_LAG):
            span = hands if in_our_box(point if slot < TEAM_SIZE else -point, 0.0) else reach
            if arrival(player, point, span, cycles) <= cycles + head_start:
                return cycles
    if limit < HORIZON:
        return NEVER
    cycles = max(math.ceil(arrival(player, path[HORIZON], reach, HORIZON) - head_start), HORIZON)
    return cycles if cycles <= limit else NEVER


@kernel
def _fastest(world: World, first: int) -> tuple[int, int]:
    """The slot and cycles of the quickest in the team whose slots start at `first`."""
    ball, previous = world.ball, world.race.mate if first == 0 else world.race.opponent
    best, best_cycles = NOBODY, 2 * HORIZON
    middle, spread = ball.pos, math.inf  # a circle around the path that is still of interest
    # Starting with last cycle's winner gives a tight limit, which rules out most others.
    for step in range(first - 1, first + TEAM_SIZE):
        slot = previous if step < first else step
        if slot == NOBODY or step == previous or slot == world.me.slot:
            continue
        player = world.players[slot]
        if player.age > FORGOTTEN_AGE or out_of_range(player, middle, spread, best_cycles + 1.0):
            continue
        if first == 0:
            if player.missing or (player.goalie and not in_our_box(world.race.point, 0.0)):
                continue
            head_start = -UNSEEN_LOSS * player.age
        else:
            head_start = min(UNSEEN_GAIN * player.age, MAX_UNSEEN_GAIN)
        cycles = cycles_to_ball(world, slot, head_start, best_cycles - 1)
        if cycles == 0:
            return slot, 0
        if cycles < best_cycles:
            best, best_cycles = slot, cycles
            middle = (ball.pos + world.race.path[min(cycles, HORIZON)]) * 0.5
            spread = length(middle - ball.pos) + MAX_UNSEEN_GAIN
    return best, best_cycles if best != NOBODY else NEVER


@kernel
def run_race(world: World) -> None:
    """Fill the intercept table."""
    race, ball = world.race, world.ball
    path, travel, origin, vel = race.path, world.travel, ball.pos, ball.vel
    for cycles in range(HORIZON + 1):
        path[cycles] = origin + scaled(vel, travel[cycles])
    race.mate, race.mate_cycles = _fastest(world, 0)
    race.opponent, race.opponent_cycles = _fastest(world, TEAM_SIZE)
    race.mine = 0
    if not world.me.kickable:
        limit = min(race.mate_cycles + OUT_OF_THE_RACE, NEVER)
        race.mine = max(1, cycles_to_ball(world, world.me.slot, 0.0, limit))
    race.point = path[min(race.mine, race.mate_cycles, race.opponent_cycles, HORIZON)]
