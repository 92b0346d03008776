"""What the keeper observes and may do against a shoot-out taker."""

from touchline.agents.drills.picture import Picture
from touchline.agents.skills.moves import Do, Move
from touchline.agents.world.model import OUR_GOAL
from touchline.runtime.game.geometry import Vec, length, polar, with_length
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Single

PENALTY_FEATURES = 20
FULL_POWER = 100.0
PENALTY_MOVES = (
    Move(Do.KEEP_GOAL),
    Move(Do.INTERCEPT),
    Move(Do.WIN_BALL),
    Move(Do.FACE_BALL),
    *(Move(Do.CLOSE_IN, FULL_POWER, angle) for angle in (0, 30, -30, 60, -60, 95, -95, 135, -135)),
    *(Move(Do.SIDESTEP, FULL_POWER, angle) for angle in (90, -90, 180)),
)
# Each input is divided by one of these, to be of about size 1.
FAR_UNIT, NEAR_UNIT, SPEED_UNIT = 12.0, 4.0, 0.3  # m, m, m per cycle
STALE_AGE = 4  # cycles


@kernel
def _note(seen: Array[Single], at: int, vector: Vec) -> None:
    seen[at], seen[at + 1] = vector.real, vector.imag


@kernel
def observe_penalty(picture: Picture, me: int, seen: Array[Single]) -> None:
    """Like his moves, nearly all is in a frame whose x points from the keeper to the ball."""
    keeper, taker, ball = picture.defenders[me], picture.attackers[0], picture.ball
    turn, distance = with_length(ball - keeper.pos, 1.0).conjugate(), length(ball - keeper.pos)
    _note(seen, 0, (ball - OUR_GOAL) / FAR_UNIT - 1.0)
    _note(seen, 2, (OUR_GOAL - keeper.pos) * turn / NEAR_UNIT)
    _note(seen, 4, keeper.vel * turn / SPEED_UNIT)
    _note(seen, 6, polar(1.0, keeper.body) * turn)
    _note(seen, 8, picture.ball_vel * turn)
    near_ball = min(length(taker.pos - ball), NEAR_UNIT)
    _note(seen, 10, with_length(taker.pos - ball, near_ball) * turn)
    _note(seen, 12, taker.vel * turn / SPEED_UNIT)
    _note(seen, 14, polar(1.0, taker.body) * turn)
    seen[16], seen[17] = distance / FAR_UNIT, min(distance, NEAR_UNIT) - 0.5 * NEAR_UNIT
    seen[18], seen[19] = int(taker.kickable), min(picture.ball_age / STALE_AGE, 1.0)
