"""What follows from the server's parameters for the conduct of a match."""

from touchline.runtime.game.parameters import ServerParam
from touchline.runtime.jit.decorators import kernel

MILLISECONDS = 1000
ENDLESS = -1


@kernel
def cycles_in(server: ServerParam, seconds: int) -> int:
    """A `slow_down_factor` stretches the steps that clients are told of, but adds no cycles."""
    step_ms = max(server.simulator_step // max(server.slow_down_factor, 1), 1)
    return ENDLESS if seconds < 0 else (seconds * MILLISECONDS + step_ms // 2) // step_ms


@kernel
def half_cycles(server: ServerParam) -> int:
    return cycles_in(server, server.half_time)


def has_referee(server: ServerParam) -> bool:
    return bool(server.coach_w_referee or not server.coach)
