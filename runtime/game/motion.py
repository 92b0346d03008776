"""The server's formulas for bodies and the ball, without their noise.

Angles are in degrees, distances in metres, speeds in metres per cycle.
"""

import math

from touchline.runtime.game.geometry import Vec, clamp
from touchline.runtime.game.parameters import PlayerType, ServerParam
from touchline.runtime.jit.decorators import kernel


@kernel
def dash_direction_rate(server: ServerParam, angle: float) -> float:
    """The share of a dash's power that acts at `angle` from the body."""
    side, back = server.side_dash_rate, server.back_dash_rate
    if abs(angle) > 90.0:
        return clamp(back - (back - side) * (1.0 - (abs(angle) - 90.0) / 90.0), 0.0, 1.0)
    return clamp(side + (1.0 - side) * (1.0 - abs(angle) / 90.0), 0.0, 1.0)


@kernel
def dash_rate(server: ServerParam, kind: PlayerType, effort: float, angle: float) -> float:
    """Acceleration per unit of dash power at `angle` from the body."""
    return effort * kind.dash_power_rate * dash_direction_rate(server, angle)


@kernel
def leg_rotation(kind: PlayerType, left_forward: float, right_forward: float) -> float:
    """How far the body turns when the legs' forward accelerations differ."""
    return math.degrees((left_forward - right_forward) / (2.0 * kind.player_size))


@kernel
def turn_inertia(kind: PlayerType, speed: float) -> float:
    """Degrees of moment needed per degree turned."""
    return 1.0 + kind.inertia_moment * speed


@kernel
def turn_rate(kind: PlayerType, speed: float) -> float:
    """Degrees turned per degree of moment."""
    return 1.0 / turn_inertia(kind, speed)


@kernel
def top_speed(server: ServerParam, kind: PlayerType) -> float:
    """The speed that full dashes at full effort tend to."""
    push = server.max_dash_power * kind.dash_power_rate * kind.effort_max
    return min(kind.player_speed_max, push / (1.0 - kind.player_decay))


@kernel
def kickable_area(server: ServerParam, kind: PlayerType) -> float:
    """The farthest that the ball's centre may be from a kicker's."""
    return kind.player_size + server.ball_size + kind.kickable_margin


@kernel
def kick_efficiency(server: ServerParam, kind: PlayerType, gap: float, radians: float) -> float:
    """1 for a ball touching the toes, to 0.5 for one right behind at full stretch.

    `gap` is between the centres, and `radians` is the ball's bearing from the body.
    """
    stretch = gap - kind.player_size - server.ball_size
    return 1.0 - 0.25 * abs(radians) / math.pi - 0.25 * stretch / kind.kickable_margin


@kernel
def kick_rate(server: ServerParam, kind: PlayerType, gap: float, bearing: float) -> float:
    """Ball acceleration per unit of kick power."""
    return kind.kick_power_rate * kick_efficiency(server, kind, gap, math.radians(bearing))


@kernel
def tackle_probability(server: ServerParam, ball: Vec, foul: bool) -> float:
    """The chance that a tackle reaches a ball at `ball` in the body's frame."""
    reach = server.tackle_dist if ball.real > 0.0 else server.tackle_back_dist
    if abs(ball.real) >= reach or abs(ball.imag) >= server.tackle_width:
        return 0.0
    exponent = server.foul_exponent if foul else server.tackle_exponent
    along = math.pow(abs(ball.real) / reach, exponent)
    across = math.pow(abs(ball.imag) / server.tackle_width, exponent)
    return max(0.0, 1.0 - along - across)


@kernel
def tackle_acceleration(server: ServerParam, angle: float, bearing: float) -> float:
    """What a tackle at `angle` gives a ball that lies at `bearing`, both from the body."""
    span = server.max_tackle_power - server.max_back_tackle_power
    power = server.max_back_tackle_power + span * (1.0 - abs(angle) / 180.0)
    return power * server.tackle_power_rate * (1.0 - 0.5 * abs(bearing) / 180.0)


@kernel
def drift(decay: float, cycles: int) -> float:
    """How far an object coasts in `cycles`, per unit of its first speed."""
    return (1.0 - math.pow(decay, cycles)) / (1.0 - decay)
