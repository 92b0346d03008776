"""Real duels in the terms of the `lane` drill, so that Q-learning can learn from a match.

The lane runs from the red line, x = 0 and nearest our goal, to the blue line behind the attacker.
"""

import math

from touchline.agents.mind import Duel, Mind, Task
from touchline.agents.world.model import NOBODY, OUR_GOAL, World
from touchline.runtime.game.geometry import Vec, direction, length, with_length, wrap
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

LANE_LENGTH, LANE_WIDTH = 15.0, 8.0  # m
START_X = 14.5  # the ball's, when the lane is laid
CLOSE, NEAR = 1.5, 5.0  # m, the state's thresholds
DIRECTIONS = 8
# Actions: walk in each direction from the body, run in each, then these two.
TACKLE_ACTION, STAND_ACTION = 2 * DIRECTIONS, 2 * DIRECTIONS + 1
WALK_FROM, RUN_FROM = 25.0, 75.0  # dash powers nearest to walking (50) and running (100)
TAKE_REWARD, LEAVE_REWARD, GAIN_REWARD = 10000.0, -100.0, 5.0


@kernel
def _sector(angle: float) -> int:
    return math.floor(angle * DIRECTIONS / 360.0 + 0.5) % DIRECTIONS


@kernel
def lane_state(defender: Vec, ball: Vec, attacker: Vec, bearing: float) -> int:
    """Positions are in the lane's frame; `bearing` is the ball's from the defender's body."""
    distance = length(ball - defender)
    facts = (
        defender.imag > 0.0,
        ball.imag > 0.0,
        distance < CLOSE,
        distance < NEAR,
        ball.real > LANE_LENGTH - CLOSE,
        ball.real < CLOSE,
        length(ball - attacker) < CLOSE,
    )
    state = _sector(bearing)
    for fact in facts:
        state = 2 * state + int(fact)
    return state


@kernel
def lane_reward(defender: Vec, ball: Vec, bearing: float, gain: float, taken: bool) -> float:
    """`gain` is the ball's change of x."""
    reward = max((90.0 - abs(bearing)) / 60.0, 0.0) + GAIN_REWARD * max(gain, 0.0)
    reward += min(LANE_LENGTH - length(ball - defender), LANE_LENGTH - 1.0)
    return reward + (TAKE_REWARD if taken else 0.0) + (0.0 if in_lane(defender) else LEAVE_REWARD)


@kernel
def in_lane(point: Vec) -> bool:
    return 0.0 <= point.real <= LANE_LENGTH and abs(point.imag) <= 0.5 * LANE_WIDTH


@kernel
def _observe(world: World, duel: Duel) -> tuple[Vec, Vec, float, int]:
    """The defender and the ball in the lane's frame, the ball's bearing, and the state."""
    turn, pos = duel.axis.conjugate(), world.players[world.me.slot].pos
    defender, ball = (pos - duel.origin) * turn, (world.ball.pos - duel.origin) * turn
    attacker = (world.players[duel.attacker].pos - duel.origin) * turn
    bearing = wrap(direction(world.ball.pos - pos) - world.me.body)
    return defender, ball, bearing, lane_state(defender, ball, attacker, bearing)


@kernel
def _nearest_action(mind: Mind) -> int:
    if mind.act.tackles:
        return TACKLE_ACTION
    power = length(mind.act.dash)
    if power < WALK_FROM:
        return STAND_ACTION
    sector = _sector(direction(mind.act.dash) - mind.world.me.body)
    return sector + (DIRECTIONS if power >= RUN_FROM else 0)


@kernel
def follow_duel(mind: Mind) -> None:
    """Report last cycle's step, if we were in a duel, and note this cycle's."""
    world, duel, step = mind.world, mind.duel, mind.transition
    playing = world.game.mode == Call.PLAY_ON
    step.fresh = duel.tick == world.game.tick - 1 and playing
    if step.fresh:
        defender, ball, bearing, step.next_state = _observe(world, duel)
        contested = world.ball.within_reach_of >= TEAM_SIZE
        tackled = duel.action == TACKLE_ACTION and not contested and ball.real > duel.ball_x
        taken = tackled or (world.me.kickable and not contested)
        step.state, step.action = duel.state, duel.action
        step.reward = lane_reward(defender, ball, bearing, ball.real - duel.ball_x, taken)
        step.terminal = (
            taken or duel.action == TACKLE_ACTION or not (in_lane(ball) and in_lane(defender))
        )
    task = mind.choice.task
    if not step.fresh or step.terminal:
        holder = world.ball.within_reach_of
        if not (playing and holder >= TEAM_SIZE and (task == Task.BLOCK or task == Task.TACKLE)):
            return
        duel.attacker, duel.axis = holder, with_length(world.ball.pos - OUR_GOAL, 1.0)
        duel.origin = world.ball.pos - duel.axis * START_X
    defender, ball, _, duel.state = _observe(world, duel)
    if in_lane(defender) and world.race.opponent == duel.attacker != NOBODY:
        duel.action, duel.ball_x, duel.tick = _nearest_action(mind), ball.real, world.game.tick
