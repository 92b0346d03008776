"""Generating dribbles: a touch into space that we then run on to."""

import math

import numpy as np

from touchline.agents.attack.options import consider
from touchline.agents.attack.risk import REACTION_CYCLES, Flight
from touchline.agents.mind import CARRY_ON, DRIBBLE_GROUPS, FIRST_DRIBBLE, Mind
from touchline.agents.policy.playbook import Playbook
from touchline.agents.skills.kicking import one_kick_speed
from touchline.agents.skills.running import sprint_power
from touchline.agents.world.model import HORIZON, World, within_lines
from touchline.agents.world.race import arrival, coasted
from touchline.runtime.game.geometry import Vec, cross, length
from touchline.runtime.jit.decorators import kernel

# Sixteen directions, four to a group, with the first group straight ahead.
WAYS = np.exp(1j * np.radians(np.array([-22.5, -8.0, 8.0, 22.5, *np.arange(45.0, 316.0, 24.5)])))
RUNS = np.array([1.4, 3.2, 6.0, 10.0])  # m
BALL_AHEAD = 0.45  # m: where the ball lies, seen from the runner, when he catches up
BALL_ASIDE = 0.5
RUNNER_REACH = 0.75  # m
COLLISION_GAP = 0.5  # m between centres
LINE_MARGIN = 0.8  # m
LINE_MARGIN_PER_METRE = 0.08
MISCONTROL_PER_METRE = 0.003
STAMINA_PER_METRE = 70.0
RECOVERABLE_DELAY = 0.5  # cycles


@kernel
def _affordable(world: World, run: float) -> bool:
    server = world.rules.server
    spare = world.me.stamina - server.stamina_max * server.effort_dec_thr
    return sprint_power(world) > 0.0 and spare > STAMINA_PER_METRE * run


@kernel
def touch_target(world: World, way: Vec, run: float) -> Vec:
    """Where the ball should lie after a `run` along the unit vector `way`."""
    stand = coasted(world.players[world.me.slot], HORIZON)
    aside = math.copysign(BALL_ASIDE, cross(way, world.ball.pos - stand))
    return stand + way * complex(run + BALL_AHEAD, aside)


@kernel
def _propose(mind: Mind, book: Playbook, group: int, way: Vec, run: float) -> None:
    world = mind.world
    player, origin = world.players[world.me.slot], world.ball.pos
    target = touch_target(world, way, run)
    if not within_lines(world, target, LINE_MARGIN + LINE_MARGIN_PER_METRE * run):
        return
    cycles = 1 + math.ceil(arrival(player, target, RUNNER_REACH, HORIZON))
    distance = length(target - origin)
    if not 1 < cycles < HORIZON or distance == 0.0:
        return
    speed, line = distance / world.travel[cycles], (target - origin) * (1.0 / distance)
    collides = length(origin + line * speed - mind.act.next_pos) < COLLISION_GAP
    if not collides and speed <= one_kick_speed(world, line):
        flight = Flight(origin, line, speed, cycles, book.tactics.dribble_caution)
        consider(mind, book, group, flight, 1.0 - MISCONTROL_PER_METRE * run)


@kernel
def propose_dribbles(mind: Mind, book: Playbook) -> None:
    world, plan = mind.world, mind.plan
    ball = world.ball
    remaining, speed = plan.dribble_until - world.game.tick, length(ball.vel)
    if remaining > 0 and speed > 0.0:
        point = world.race.path[remaining]
        late = arrival(world.players[world.me.slot], point, RUNNER_REACH, remaining) - remaining
        if late < RECOVERABLE_DELAY and within_lines(world, point, LINE_MARGIN):
            head_start = book.tactics.dribble_caution + REACTION_CYCLES
            flight = Flight(ball.pos, ball.vel * (1.0 / speed), speed, remaining, head_start)
            consider(mind, book, CARRY_ON, flight, 1.0)
    for run in RUNS:
        if _affordable(world, run):
            for index in range(len(WAYS)):
                group = FIRST_DRIBBLE + index * DRIBBLE_GROUPS // len(WAYS)
                _propose(mind, book, group, complex(WAYS[index]), run)
