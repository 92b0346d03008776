"""Off the ball in attack: stay onside, lose the marker, and offer a pass."""

import numpy as np

from touchline.agents.attack.evaluator import AMPLE_SPACE
from touchline.agents.mind import Mind, Task
from touchline.agents.policy.playbook import Playbook, Role, Tactics
from touchline.agents.skills.running import MAX_JOG_URGENCY, SPRINT_URGENCY, paced_power, run_to
from touchline.agents.world.model import FORGOTTEN_AGE, THEIR_GOAL, World, on_pitch
from touchline.runtime.game.geometry import Vec, clamp, dot, length, with_length
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

# Offsets from home, as shares of the tactics' `support_range`.
OFFSETS = np.array([0j, *(0.5 * np.exp(1j * np.radians(np.arange(30, 360, 60)))),
                    *np.exp(1j * np.radians(np.arange(0, 360, 45)))])  # fmt: skip
RETHINK_CYCLES = 5
SUPPORT_WITHIN = 32.0  # m from the ball
OPEN_LANE = 0.35  # an opponent's distance from the lane, per metre along it, that is no threat
CROWDED = 7.0  # m from the ball or a teammate
# A spot's cost, where an open lane is worth 1.
RUN_COST = 0.025  # per metre
CROWD_COST = 0.1  # per metre too close
MIN_TOLERANCE = 0.8  # m
FINAL_THIRD_X = 25.0
LINE_MARGIN = 1.5  # m
LANE_WIDENING, LANE_OVERRUN = 2.0, 1.0  # m before the passer and beyond the spot that count too
OFFSIDE_URGENCY, OFFSIDE_TOLERANCE = 0.7, 0.3
FORWARD_RUN = 2.0  # m
IDLE_URGENCY_SHARE = 0.5
# How far the waiting body leans from the ball towards the goal: a forward is ready to run.
FORWARD_LEAN, OTHER_LEAN = 1.5, 0.5


@kernel
def onside(world: World, point: Vec, margin: float) -> Vec:
    return complex(min(point.real, world.offside_x - margin), point.imag)


@kernel
def _spot_worth(world: World, tactics: Tactics, spot: Vec) -> float:
    ball = world.race.point
    distance = length(spot - ball)
    way = with_length(spot - ball, 1.0).conjugate()
    lane, nearest = OPEN_LANE, AMPLE_SPACE * AMPLE_SPACE
    for slot in range(TEAM_SIZE, PLAYERS):
        opponent = world.players[slot]
        if opponent.age <= FORGOTTEN_AGE:
            nearest = min(nearest, dot(opponent.pos - spot, opponent.pos - spot))
            local = (opponent.pos - ball) * way
            if 0.0 < local.real < distance + LANE_OVERRUN:
                lane = min(lane, abs(local.imag) / (local.real + LANE_WIDENING))
    closest = distance * distance
    for slot in range(TEAM_SIZE):
        gap = world.players[slot].pos - spot
        closest = closest if slot == world.me.slot else min(closest, dot(gap, gap))
    worth = lane / OPEN_LANE + tactics.support_space * nearest**0.5 / AMPLE_SPACE
    worth -= CROWD_COST * max(CROWDED - closest**0.5, 0.0)
    worth -= RUN_COST * length(spot - world.players[world.me.slot].pos)
    return float(worth - tactics.support_goalward * length(THEIR_GOAL - spot))


@kernel
def support(mind: Mind, book: Playbook) -> None:
    world, plan, tactics = mind.world, mind.plan, book.tactics
    pos, role = world.players[world.me.slot].pos, book.roles[world.me.slot]
    home = onside(world, world.homes[world.me.slot], tactics.offside_margin)
    ball = world.race.point
    offering = role >= Role.DEFENSIVE_HALF and length(home - ball) < SUPPORT_WITHIN
    if not offering:
        plan.support_offset = 0j
    elif world.game.tick - plan.support_tick >= RETHINK_CYCLES:
        plan.support_tick, best = world.game.tick, -1e9
        for share in OFFSETS:
            spot = onside(
                world, home + complex(share) * tactics.support_range, tactics.offside_margin
            )
            worth = _spot_worth(world, tactics, spot) if on_pitch(spot, LINE_MARGIN) else best
            if worth > best:
                plan.support_offset, best = spot - home, worth
    target = onside(world, home + plan.support_offset, tactics.offside_margin)

    urgency = clamp(length(target - pos) * tactics.support_effort, 0.0, MAX_JOG_URGENCY)
    tolerance = max(MIN_TOLERANCE, tactics.slack * world.me.ball_dist)
    if pos.real > world.offside_x:
        urgency, tolerance = max(urgency, OFFSIDE_URGENCY), OFFSIDE_TOLERANCE
    elif (
        role >= Role.OFFENSIVE_HALF
        and offering
        and (ball.real > FINAL_THIRD_X or target.real > pos.real + FORWARD_RUN)
    ):
        urgency = SPRINT_URGENCY
    elif not offering:
        urgency *= IDLE_URGENCY_SHARE
    lean = FORWARD_LEAN if role >= Role.SIDE_FORWARD else OTHER_LEAN
    watch = pos + with_length(ball - pos, 1.0) + lean
    mind.choice.task = Task.SUPPORT if offering else Task.POSITION
    run_to(mind, target, tolerance, paced_power(mind, tactics, urgency), watch)
