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
from touchline.runtime.game.geometry import Vec, dot, length
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

# Fitted to the server's motion: a run from rest lags one at top speed by a time that saturates
# over the first metre, and steering by a two-leg dash or a turn costs these many cycles.
RUN_UP_DISTANCE = 0.45  # m
QUARTER_TURN_CYCLES = 0.9
HALF_TURN_CYCLES = 1.3
UNKNOWN_HEADING_COSINE = 0.6

CONTROL_MARGIN = 0.12  # m inside the kickable area that an interception aims for
UNSEEN_GAIN = 0.3  # cycles that an opponent may have gained for each one unseen
MAX_UNSEEN_GAIN = 2.0
UNSEEN_LOSS = 0.1  # cycles by which a teammate is trusted less for each one unseen


@kernel
def run_cycles(ability: Ability, distance: float) -> float:
    """Cycles of full dashes that cover `distance` from rest."""
    lag = ability.decay / (1.0 - ability.decay)
    return distance / ability.top_speed + lag * distance / (distance + RUN_UP_DISTANCE)


@kernel
def coasted(player: Tracked, cycles: int) -> Vec:
    """Where the player drifts to without dashing."""
    decay = player.ability.decay
    if cycles <= 2:
        return player.pos + player.vel * (cycles if cycles < 2 else 1.0 + decay)
    return player.pos + player.vel * (1.0 / (1.0 - decay))


@kernel
def ways_to_go(ability: Ability, distance: float, cosine: float) -> tuple[float, float]:
    """Cycles to cover `distance` by steering, and by dashing sideways or backwards.

    `cosine` is that of the angle between the body and the way.
    """
    quarters = math.sqrt(max(1.0 - abs(cosine), 0.0))  # close to the angle off the body's axis
    if cosine >= 0.0:
        turning, rate = QUARTER_TURN_CYCLES * quarters, 1.0
    else:
        turning = HALF_TURN_CYCLES + (QUARTER_TURN_CYCLES - HALF_TURN_CYCLES) * quarters
        rate = ability.back_rate
    rate += (ability.side_rate - rate) * quarters
    return turning + run_cycles(ability, distance), run_cycles(ability, distance / rate)


@kernel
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
def cycles_to_ball(world: World, slot: int, head_start: float, limit: int) -> int:
    """When the player can first play the ball; NEVER if not within `limit` cycles."""
    player, path = world.players[slot], world.race.path
    reach = player.ability.kickable - (CONTROL_MARGIN if slot < TEAM_SIZE else 0.0)
    if length(path[0] - player.pos) < player.ability.kickable and player.frozen == 0:
        return 0
    # The ball and the clock close the gap no faster than this, so cycles can be skipped.
    closing = 1.0 + length(world.ball.vel) / player.ability.top_speed
    cycles = 1
    while cycles <= limit:
        point = path[min(cycles, HORIZON)]
        catches = player.goalie and in_our_box(point if slot < TEAM_SIZE else -point, 0.0)
        span = max(reach, player.ability.catchable) if catches else reach
        late = arrival(player, point, span, cycles) - head_start - cycles
        if late <= 0.0:
            return cycles
        cycles += max(1, int((late - 1.0) / closing))
    return NEVER


@kernel
def _fastest(world: World, first: int) -> tuple[int, int]:
    """The slot and cycles of the quickest in the team whose slots start at `first`."""
    ball, previous = world.ball, world.race.mate if first == 0 else world.race.opponent
    best, best_cycles = NOBODY, 2 * HORIZON
    for step in range(TEAM_SIZE):
        # Starting with last cycle's winner gives a tight limit, which rules out most others.
        slot = first + (max(previous, 0) + step) % TEAM_SIZE
        player = world.players[slot]
        if slot == world.me.slot or player.age > FORGOTTEN_AGE:
            continue
        middle = (ball.pos + world.race.path[min(best_cycles, HORIZON)]) * 0.5
        gap = player.pos - middle
        span = length(middle - ball.pos) + player.ability.top_speed * (best_cycles + 4.0)
        if dot(gap, gap) > span * span:
            continue
        if first == 0:
            if player.goalie and not in_our_box(world.race.point, 0.0):
                continue
            head_start = -UNSEEN_LOSS * player.age - (HORIZON if player.missing else 0)
        else:
            head_start = min(UNSEEN_GAIN * player.age, MAX_UNSEEN_GAIN)
        cycles = cycles_to_ball(world, slot, head_start, best_cycles - 1)
        if cycles < best_cycles:
            best, best_cycles = slot, cycles
    return best, best_cycles if best != NOBODY else NEVER


@kernel
def run_race(world: World) -> None:
    """Fill the intercept table."""
    race, ball = world.race, world.ball
    path, travel = race.path, world.travel
    for cycles in range(HORIZON + 1):
        roll = travel[cycles]
        path[cycles] = ball.pos + complex(ball.vel.real * roll, ball.vel.imag * roll)
    race.mine = 0 if world.me.kickable else max(1, cycles_to_ball(world, world.me.slot, 0.0, NEVER))
    race.mate, race.mate_cycles = _fastest(world, 0)
    race.opponent, race.opponent_cycles = _fastest(world, TEAM_SIZE)
    race.point = path[min(race.mine, race.mate_cycles, race.opponent_cycles, HORIZON)]
