"""Real duels as steps to learn from: a defender takes a stance, and sees what came of it.

Every stance is a sound way to defend, so trying one at random costs little.
"""

import math

from touchline.agents.defence.blocking import TIGHT_TOLERANCE, block
from touchline.agents.defence.duel import defend_as_drilled
from touchline.agents.mind import Mind, Task
from touchline.agents.policy.playbook import DUEL_STATES, STANCES, Playbook, Stance
from touchline.agents.skills.running import run_to, sprint_power
from touchline.agents.world.model import OUR_GOAL, THEIR_GOAL, World
from touchline.runtime.game.chance import below, draw
from touchline.runtime.game.geometry import Vec, dot, length, with_length
from touchline.runtime.game.modes import Call
from touchline.runtime.jit.decorators import kernel

STEP_CYCLES = 8
DUEL_RANGE, CLOSE_RANGE = 7.0, 3.0  # m from where the opponent has the ball
# Metres from our goal. Nearer than the first, nothing is tried, and so nothing is learned.
SAFE_TO_EXPLORE, OWN_ZONE, MIDDLE_ZONE = 20.0, 38.0, 62.0
CONTAINING_GAP = 2.0  # m
DIVING_DISCOUNT = 0.25  # off the chance that makes a tackle worth it
# The table overrules the usual stance by more than this over the root of the visits: about
# one and a half standard errors.
DOUBT = 0.07  # goals
# The chance that a team with the ball scores from it, roughly.
BEST_THREAT, BEST_RANGE, THREAT_DECAY = 0.35, 10.0, 20.0  # goals, m, m


@kernel
def _threat(goal: Vec, ball: Vec) -> float:
    return BEST_THREAT * math.exp(min(BEST_RANGE - length(goal - ball), 0.0) / THREAT_DECAY)


@kernel
def _outlook(world: World) -> float:
    """How the game stands, in goals. A step's reward is the change in this."""
    if world.game.mode == Call.GOAL:
        return BEST_THREAT * world.game.mode_team
    ours, ball = 0.5 * (1.0 + world.possession_evidence), world.race.point
    return ours * _threat(THEIR_GOAL, ball) - (1.0 - ours) * _threat(OUR_GOAL, ball)


@kernel
def _gap(world: World) -> Vec:
    return world.players[world.me.slot].pos - world.race.point


@kernel
def _in_duel(world: World) -> bool:
    return (
        length(_gap(world)) < DUEL_RANGE and length(world.race.point - OUR_GOAL) > SAFE_TO_EXPLORE
    )


@kernel
def _state(world: World) -> int:
    """Which zone the ball is in, whether we are on the goal's side of it, and whether close."""
    to_goal, gap = OUR_GOAL - world.race.point, _gap(world)
    zone = int(length(to_goal) > OWN_ZONE) + int(length(to_goal) > MIDDLE_ZONE)
    return 4 * zone + 2 * int(dot(gap, to_goal) > 0.0) + int(length(gap) < CLOSE_RANGE)


@kernel
def review_step(mind: Mind) -> None:
    """End the step that is under way, if its time is up or play has stopped."""
    world, duel, step = mind.world, mind.duel, mind.transition
    stopped = world.game.mode != Call.PLAY_ON
    step.fresh = duel.stepping and (stopped or world.game.tick - duel.step_tick >= STEP_CYCLES)
    if not step.fresh:
        return
    step.state, step.action, step.next_state = duel.state, duel.stance, _state(world)
    step.reward = _outlook(world) - duel.outlook
    step.terminal = stopped or mind.choice.task != Task.BLOCK or not _in_duel(world)
    duel.stepping, duel.stance = False, Stance.USUAL


@kernel
def _best_stance(book: Playbook, state: int) -> int:
    first = state * STANCES
    best, best_value = 0, book.duel_q[first]
    for stance in range(1, STANCES):
        visits = book.duel_q[DUEL_STATES * STANCES + first + stance]
        value = book.duel_q[first + stance] - DOUBT / math.sqrt(visits) if visits > 0 else -math.inf
        if value > best_value:
            best, best_value = stance, value
    return best


@kernel
def _begin_step(mind: Mind, book: Playbook) -> None:
    world, duel = mind.world, mind.duel
    duel.stepping, duel.step_tick = True, world.game.tick
    duel.state, duel.outlook = _state(world), _outlook(world)
    duel.stance = _best_stance(book, duel.state)
    if book.exploration > 0.0 and draw(duel.chance) < book.exploration:
        duel.stance = below(duel.chance, STANCES)


@kernel
def tackle_discount(mind: Mind) -> float:
    return DIVING_DISCOUNT if mind.duel.stance == Stance.DIVE_IN else 0.0


@kernel
def face_dribbler(mind: Mind, book: Playbook) -> None:
    """Act as the blocker, in the stance of this step."""
    world, duel = mind.world, mind.duel
    if not duel.stepping and _in_duel(world):
        _begin_step(mind, book)
    if duel.stance == Stance.CUT_OFF:
        block(mind, book.tactics)
    elif duel.stance == Stance.PRESS or duel.stance == Stance.CONTAIN:
        gap = CONTAINING_GAP if duel.stance == Stance.CONTAIN else 0.0
        target = world.race.point + with_length(OUR_GOAL - world.race.point, gap)
        mind.choice.task = Task.BLOCK
        run_to(mind, target, TIGHT_TOLERANCE, sprint_power(world), world.race.path[1])
    else:
        defend_as_drilled(mind, book)
