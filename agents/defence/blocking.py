"""Stopping the ball holder: get between him and the goal, then close in."""

import math

from touchline.agents.mind import Mind, Task
from touchline.agents.policy.playbook import Playbook, Role, Tactics
from touchline.agents.skills.running import run_to, sprint_power
from touchline.agents.world.model import FORGOTTEN_AGE, HORIZON, NOBODY, OUR_GOAL, World
from touchline.agents.world.race import LEAST_LAG, arrival, out_of_range
from touchline.runtime.game.geometry import Vec, length, scaled, with_length
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

AIM_BEFORE_GOAL = 3.0  # m: dribblers head for the goal mouth, not for its line
BLOCK_REACH = 0.6  # m
SEARCH_STEP, SEARCH_GROWTH = 0.4, 0.1  # m, and m more per metre along the way
HEAD_ON_SHARE = 0.4  # of the gap that a dribbler covers even if met head on
MAX_BLOCK_RUN = 40.0  # m along the dribbler's way
BLOCKER_LOYALTY = 1.0  # m in favour of whoever is blocking already
ARRIVAL_WEIGHT = 0.3  # m per cycle, to tell apart those who all get there in time
TIGHT_TOLERANCE = 0.25  # m
LAST_DITCH_RANGE = 28.0  # m from our goal within which stamina is no object


@kernel
def _dribble_line(world: World) -> tuple[Vec, Vec, float]:
    """Where the opponent gets the ball, his way from there, and how long that way is."""
    start = world.race.path[min(world.race.opponent_cycles, HORIZON)]
    offset = OUR_GOAL + AIM_BEFORE_GOAL - start
    return start, with_length(offset, 1.0), min(length(offset), MAX_BLOCK_RUN)


@kernel
def _cut_off(world: World, tactics: Tactics, slot: int, limit: float) -> tuple[float, float]:
    """How far the dribbler gets before this player bars his way, and the cycles that takes."""
    start, way, end = _dribble_line(world)
    player, run, pace = world.players[slot], 0.0, 1.0 / tactics.dribbler_speed
    while True:
        point, time = start + scaled(way, run), world.race.opponent_cycles + run * pace
        last = run >= min(end, limit)
        if last or not out_of_range(player, point, BLOCK_REACH, time - LEAST_LAG):
            cycles = arrival(player, point, BLOCK_REACH, HORIZON)
            if last or cycles <= time:
                return run + max(cycles - time, 0.0), cycles
        run = min(run + SEARCH_STEP + SEARCH_GROWTH * run, end)


@kernel
def choose_blockers(mind: Mind, book: Playbook) -> tuple[int, int]:
    """The teammates who cut off the dribbler soonest and second soonest."""
    world, tactics = mind.world, book.tactics
    start = world.race.path[min(world.race.opponent_cycles, HORIZON)]
    first, second, first_cost, second_cost = NOBODY, NOBODY, math.inf, math.inf
    for step in range(TEAM_SIZE):
        slot = (max(world.race.mate, 0) + step) % TEAM_SIZE
        player = world.players[slot]
        if player.goalie or player.age > FORGOTTEN_AGE or player.missing:
            continue
        soonest = HEAD_ON_SHARE * (length(player.pos - start) - world.race.opponent_cycles)
        if soonest > min(second_cost, first_cost + tactics.double_team_range):
            continue
        run, cycles = _cut_off(world, tactics, slot, second_cost)
        cost = run + ARRIVAL_WEIGHT * cycles
        if book.roles[slot] <= Role.SIDE_BACK:
            cost += tactics.back_reluctance * max(start.real - run - world.homes[slot].real, 0.0)
        if slot == world.me.slot and mind.choice.task == Task.BLOCK:
            cost -= BLOCKER_LOYALTY
        if cost < first_cost:
            first, first_cost, second, second_cost = slot, cost, first, first_cost
        elif cost < second_cost:
            second, second_cost = slot, cost
    return first, second


@kernel
def block(mind: Mind, tactics: Tactics) -> None:
    world = mind.world
    start, way, end = _dribble_line(world)
    run, _ = _cut_off(world, tactics, world.me.slot, MAX_BLOCK_RUN)
    target = start + way * min(max(run, tactics.block_gap), end)
    urgent = length(start - OUR_GOAL) < LAST_DITCH_RANGE
    power = world.rules.server.max_dash_power if urgent else sprint_power(world)
    mind.choice.task = Task.BLOCK
    run_to(mind, target, TIGHT_TOLERANCE, power, world.race.path[1])
