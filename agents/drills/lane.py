"""The `lane` drill's states, actions and reward, after Mizushima and Anada (WIT2017).

The lane runs from the red line, x = 0 and nearest our goal, to the blue line behind the attacker.
"""

import math

from touchline.agents.drills.picture import Picture
from touchline.agents.skills.moves import Do, Move
from touchline.runtime.game.geometry import Vec, direction, length, wrap
from touchline.runtime.jit.decorators import kernel

LANE_LENGTH, LANE_WIDTH = 15.0, 8.0  # m
START_GAP = 0.5  # m from his own line at which each player starts
CLOSE, NEAR = 1.5, 5.0  # m, the state's thresholds
DIRECTIONS = 8
WALK, RUN = 50.0, 100.0  # dash powers
TAKE_REWARD, LEAVE_REWARD, GAIN_REWARD = 10000.0, -100.0, 5.0

ANGLES = [wrap(sector * 360.0 / DIRECTIONS) for sector in range(DIRECTIONS)]  # from the body
LANE_MOVES = (
    *(Move(Do.DASH, power, angle) for power in (WALK, RUN) for angle in ANGLES),
    Move(Do.WIN_BALL),
    Move(Do.STAND),
)


@kernel
def sector_of(angle: float) -> int:
    return math.floor(angle * DIRECTIONS / 360.0 + 0.5) % DIRECTIONS


@kernel
def in_lane(point: Vec) -> bool:
    return 0.0 <= point.real <= LANE_LENGTH and abs(point.imag) <= 0.5 * LANE_WIDTH


@kernel
def _ball_bearing(picture: Picture) -> float:
    defender = picture.defenders[0]
    return wrap(direction(picture.ball - defender.pos) - defender.body)


@kernel
def lane_state(picture: Picture) -> int:
    ball, defender = picture.ball, picture.defenders[0].pos
    distance = length(ball - defender)
    facts = (
        defender.imag > 0.0,
        ball.imag > 0.0,
        distance < CLOSE,
        distance < NEAR,
        ball.real > LANE_LENGTH - CLOSE,
        ball.real < CLOSE,
        length(ball - picture.attackers[0].pos) < CLOSE,
    )
    state = sector_of(_ball_bearing(picture))
    for fact in facts:
        state = 2 * state + int(fact)
    return state


@kernel
def lane_reward(picture: Picture, taken: bool) -> float:
    ball, defender = picture.ball, picture.defenders[0].pos
    reward = max((90.0 - abs(_ball_bearing(picture))) / 60.0, 0.0)
    reward += GAIN_REWARD * max(ball.real - picture.ball_before.real, 0.0)
    reward += min(LANE_LENGTH - length(ball - defender), LANE_LENGTH - 1.0)
    return reward + (TAKE_REWARD if taken else 0.0) + (0.0 if in_lane(defender) else LEAVE_REWARD)
