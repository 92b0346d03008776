"""Generating passes: to the feet, leading, and through into space."""

import math

import numpy as np

from touchline.agents.attack.options import consider
from touchline.agents.attack.risk import Flight
from touchline.agents.mind import Mind
from touchline.agents.policy.playbook import Playbook, Tactics
from touchline.agents.skills.kicking import one_kick_speed
from touchline.agents.world.model import HORIZON, OUR_GOAL, World, in_our_box, on_pitch
from touchline.agents.world.race import arrival, coasted
from touchline.runtime.game.geometry import Vec, length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel


def _fan(metres: float, angles: range) -> list[complex]:
    return [metres * np.exp(1j * np.radians(angle)) for angle in angles]


# Where a receiver may be sent, from where he stands; nearest first.
LEADS = np.array(
    [
        0j,
        *_fan(2.0, range(0, 360, 60)),
        *_fan(4.5, range(-120, 121, 40)),
        *_fan(8.0, range(-75, 76, 25)),
        *_fan(12.0, range(-60, 61, 20)),
        *_fan(17.0, range(-40, 41, 20)),
        *_fan(23.0, range(-30, 31, 15)),
    ]
)
SHORT_LEADS = 14  # the first this many are for a receiver behind the ball
BEHIND_BALL = 8.0  # m
MIN_PASS = 3.0  # m
MAX_RECEIVER_AGE = 10  # cycles
RECEIVER_REACH = 0.6  # m: a pass aims well inside the kickable area
RECEIVER_DELAY = 1.0  # cycles until he has heard the call
DELAY_PER_AGE = 0.35
MISCONTROL_PER_AGE = 0.02
MISCONTROL_PER_METRE = 0.002
LINE_MARGIN = 1.5  # m
LINE_MARGIN_PER_METRE = 0.05
OWN_GOAL_CLEARANCE = 12.0  # m
TWO_KICK_SPEED = 0.95  # of the ball's top speed
ONSIDE_MARGIN = 0.2  # m
SET_UP_HEAD_START = 0.7  # cycles: opponents gain less than one, not knowing what comes


@kernel
def may_receive(world: World, slot: int) -> bool:
    mate, mode = world.players[slot], world.game.mode
    if slot == world.me.slot or mate.goalie or mate.missing or mate.age > MAX_RECEIVER_AGE:
        return False
    exempt = mode == Call.KICK_IN or mode == Call.CORNER_KICK or mode == Call.GOAL_KICK
    return exempt or mate.pos.real < world.offside_x - ONSIDE_MARGIN


@kernel
def flight_cycles(world: World, distance: float, earliest: int, first: float, last: float) -> int:
    """The shortest flight, from `earliest` cycles, within limits on the first and last speeds."""
    travel = world.travel
    for cycles in range(earliest, HORIZON):
        roll = travel[cycles]
        if distance <= first * roll and distance * (roll - travel[cycles - 1]) <= last * roll:
            return cycles
    return HORIZON


@kernel
def _legal_target(world: World, target: Vec, distance: float, tactics: Tactics) -> bool:
    if not MIN_PASS < distance < tactics.pass_range:
        return False
    if world.game.mode == Call.GOAL_KICK and in_our_box(target, -LINE_MARGIN):
        return False
    margin = LINE_MARGIN + LINE_MARGIN_PER_METRE * distance
    return on_pitch(target, margin) and length(target - OUR_GOAL) > OWN_GOAL_CLEARANCE


@kernel
def propose_passes(mind: Mind, book: Playbook, set_up_chance: float) -> None:
    """`set_up_chance` is that of keeping the ball for one more touch; 0 allows a single kick."""
    world, tactics = mind.world, book.tactics
    origin = world.ball.pos
    top = TWO_KICK_SPEED * world.rules.server.ball_speed_max
    for slot in range(TEAM_SIZE):
        if not may_receive(world, slot):
            continue
        mate = world.players[slot]
        stand = coasted(mate, HORIZON)
        behind = mate.pos.real < origin.real - BEHIND_BALL
        for index in range(SHORT_LEADS if behind else len(LEADS)):
            target = stand + complex(LEADS[index])
            distance = length(target - origin)
            if not _legal_target(world, target, distance, tactics):
                continue
            way = (target - origin) * (1.0 / distance)
            earliest, last = 1, tactics.pass_end_speed
            if index > 0:
                running = arrival(mate, target, RECEIVER_REACH, HORIZON)
                earliest = math.ceil(running + RECEIVER_DELAY + DELAY_PER_AGE * mate.age)
                last = tactics.lead_end_speed
            earliest = max(earliest, mate.frozen + 1)
            cycles = flight_cycles(world, distance, earliest, one_kick_speed(world, way), last)
            control = 1.0 - MISCONTROL_PER_AGE * mate.age - MISCONTROL_PER_METRE * distance
            if cycles < HORIZON:
                flight = Flight(
                    origin, way, distance / world.travel[cycles], cycles, tactics.pass_caution
                )
                consider(mind, book, slot, flight, control)
            quicker = flight_cycles(world, distance, earliest, top, last)
            if quicker + 1 < cycles and set_up_chance > 0.0:
                head_start = tactics.pass_caution + SET_UP_HEAD_START
                flight = Flight(origin, way, distance / world.travel[quicker], quicker, head_start)
                consider(mind, book, slot, flight, control * set_up_chance)
