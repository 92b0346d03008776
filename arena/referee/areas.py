"""The marked areas of the pitch. An area's side is that of the team which defends it."""

from touchline.arena.physics.movement import POST_RADIUS
from touchline.arena.state import Arena
from touchline.runtime.game.geometry import Vec, clamp, length, with_length
from touchline.runtime.game.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    LEFT,
    NEUTRAL,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_X,
    RIGHT,
)
from touchline.runtime.jit.decorators import kernel

JUST_OUTSIDE = 1e-10  # metres


@kernel
def half_of(place: Vec) -> int:
    """The side that defends the half in which `place` lies."""
    return LEFT if place.real < 0.0 else RIGHT


@kernel
def corner_near(place: Vec, x: float, y: float) -> Vec:
    """Of the four points (±x, ±y), the one in the quarter of `place`."""
    return complex(-half_of(place) * x, y if place.imag > 0.0 else -y)


@kernel
def within(place: Vec, x: float, y: float) -> Vec:
    """The nearest point of the rectangle that reaches `x` and `y` from the centre spot."""
    return complex(clamp(place.real, -x, x), clamp(place.imag, -y, y))


@kernel
def on_pitch(place: Vec) -> Vec:
    return within(place, HALF_LENGTH, HALF_WIDTH)


@kernel
def outside_circle(place: Vec, centre: Vec, radius: float) -> Vec:
    gap = place - centre
    return centre + with_length(gap, radius) if length(gap) <= radius else place


@kernel
def inside_circle(place: Vec, centre: Vec, radius: float) -> Vec:
    gap = place - centre
    return centre + with_length(gap, radius) if length(gap) > radius else place


@kernel
def in_penalty_area(place: Vec, side: int, margin: float) -> bool:
    """Whether `place` is within `margin` of the area of `side`; NEUTRAL stands for either."""
    deep = PENALTY_AREA_X - margin <= abs(place.real) <= HALF_LENGTH + margin
    central = abs(place.imag) <= PENALTY_AREA_HALF_WIDTH + margin
    return deep and central and (side == NEUTRAL or side == half_of(place))


@kernel
def out_of_penalty_area(place: Vec, side: int) -> Vec:
    """`place` on the pitch, or the box corner if that is in the area of `side`."""
    place = on_pitch(place)
    if not in_penalty_area(place, side, 0.0):
        return place
    return corner_near(place, PENALTY_AREA_X - JUST_OUTSIDE, PENALTY_AREA_HALF_WIDTH + JUST_OUTSIDE)


@kernel
def in_goal_area(place: Vec) -> bool:
    return abs(place.real) >= GOAL_AREA_X and abs(place.imag) <= GOAL_AREA_HALF_WIDTH


@kernel
def out_of_goal_area(place: Vec) -> Vec:
    """`place` on the pitch, moved straight forward if it is in a goal area."""
    place = on_pitch(place)
    return within(place, GOAL_AREA_X - JUST_OUTSIDE, HALF_WIDTH) if in_goal_area(place) else place


@kernel
def over_goal_line(arena: Arena) -> bool:
    return abs(arena.ball.pos.real) > HALF_LENGTH + arena.ball.radius


@kernel
def over_touch_line(arena: Arena) -> bool:
    return abs(arena.ball.pos.imag) > HALF_WIDTH + arena.ball.radius


@kernel
def entered_goal(arena: Arena) -> bool:
    """Whether the ball's last step took it wholly over a goal line, between the posts."""
    start, end = arena.referee.ball_was, arena.ball.pos
    line, mouth = HALF_LENGTH + arena.ball.radius, arena.rules.server.goal_width * 0.5 + POST_RADIUS
    from_beside = abs(start.real) > HALF_LENGTH and abs(start.imag) > mouth
    if not over_goal_line(arena) or abs(start.real) > line or from_beside:
        return False
    share = (-half_of(end) * line - start.real) / (end.real - start.real)
    return abs(start.imag + share * (end.imag - start.imag)) <= mouth
