"""One action further: what the receiver of an option could do next."""

from touchline.agents.attack.evaluator import (
    appraise,
    outcomes,
    place_value,
    space_at,
)
from touchline.agents.attack.passing import MAX_RECEIVER_AGE, MIN_PASS, flight_cycles
from touchline.agents.attack.risk import Flight, survival
from touchline.agents.attack.shooting import LIKELY_SPEED, likely_goal_chance
from touchline.agents.mind import Option
from touchline.agents.policy.playbook import Playbook
from touchline.agents.world.model import HORIZON, THEIR_GOAL, World
from touchline.runtime.game.geometry import Vec, length, with_length
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

# Opponents close in while the first action runs, though not knowing what follows it.
HEAD_START_PER_CYCLE = 0.25
MAX_HEAD_START = 2.5  # cycles
RUN_ON = (5.0, 12.0)  # m
RUNNING_SPEED = 0.8  # m per cycle, with the ball
MAX_NEXT_PASS = 25.0  # m
SHOT_AFTER_X = 36.0  # beyond this, a next pass is also worth the shot that follows it
WORTHWHILE_CHANCE = 0.4


@kernel
def _gain(world: World, book: Playbook, option: Option, flight: Flight, best: float) -> float:
    """What `flight` adds to having the ball at the option's target, or `best` if that is more."""
    tactics = book.tactics
    end = flight.origin + flight.way * (flight.speed * world.travel[flight.cycles])
    value = appraise(world, book, option.task, end, space_at(world, end))
    value += place_value(world, tactics, end)
    kept, lost = outcomes(tactics, value, flight.origin, end, flight.cycles)
    now = option.value + tactics.possession_value
    if kept - now <= best and end.real < SHOT_AFTER_X:
        return best
    success = survival(world, tactics, flight, WORTHWHILE_CHANCE)
    if success > 0.0 and end.real >= SHOT_AFTER_X:
        scoring = likely_goal_chance(world, tactics, end, flight.head_start)
        kept += scoring * max(tactics.goal_value - kept, 0.0)
    return max(best, lost + success * (kept - lost) - now)


@kernel
def _flight_to(world: World, start: Vec, end: Vec, cycles: int, head_start: float) -> Flight:
    speed = length(end - start) / world.travel[cycles]
    return Flight(start, with_length(end - start, 1.0), speed, cycles, head_start)


@kernel
def next_gain(world: World, book: Playbook, option: Option) -> float:
    """The most that a shot, a run or a pass would add once `option` has come off."""
    tactics, start = book.tactics, option.target
    head_start = min(HEAD_START_PER_CYCLE * option.cycles, MAX_HEAD_START)
    scoring = likely_goal_chance(world, tactics, start, 0.5 * head_start)
    best = scoring * max(tactics.goal_value - option.value - tactics.possession_value, 0.0)
    for run in RUN_ON:
        if run < length(THEIR_GOAL - start) - MIN_PASS:
            end = start + with_length(THEIR_GOAL - start, run)
            flight = _flight_to(world, start, end, int(run / RUNNING_SPEED) + 1, 2.0 * head_start)
            best = _gain(world, book, option, flight, best)
    for slot in range(1, TEAM_SIZE):
        mate = world.players[slot]
        distance = length(mate.pos - start)
        onside = mate.pos.real < max(world.offside_x, start.real)
        known = mate.age <= MAX_RECEIVER_AGE and not mate.missing
        if slot != option.receiver and onside and known and MIN_PASS < distance < MAX_NEXT_PASS:
            cycles = flight_cycles(world, distance, 1, LIKELY_SPEED, tactics.pass_end_speed)
            if cycles < HORIZON:
                flight = _flight_to(world, start, mate.pos, cycles, head_start)
                best = _gain(world, book, option, flight, best)
    return best
