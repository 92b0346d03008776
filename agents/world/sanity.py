"""A well-formed message can still hold absurd numbers. They must not outlive the cycle."""

from touchline.agents.world.model import NEVER, UNKNOWN_VARIANCE, World
from touchline.runtime.game.geometry import Vec, dot
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import kernel

ABSURD_SQUARE = 500.0**2  # m^2, of a position and a velocity together
ABSURD_VARIANCE = 1e12


@kernel
def _is_sane(pos: Vec, vel: Vec) -> bool:
    """False for NaN too, which would send searches and table look-ups astray."""
    return dot(pos, pos) + dot(vel, vel) < ABSURD_SQUARE


@kernel
def forget_absurdities(world: World) -> None:
    me, ball = world.me, world.ball
    if not (abs(me.body) + abs(me.neck) <= 360.0 and 0.0 < me.pos_variance < ABSURD_VARIANCE):
        me.body, me.neck, me.pos_variance = 0.0, 0.0, UNKNOWN_VARIANCE
    for slot in range(PLAYERS):
        player = world.players[slot]
        if not _is_sane(player.pos, player.vel + player.heading):
            player.pos, player.vel, player.heading = 0j, 0j, 1.0 + 0j
            player.age = 0 if slot == me.slot else NEVER
    if not (
        _is_sane(ball.pos, ball.vel) and ball.pos_variance + ball.vel_variance < ABSURD_VARIANCE
    ):
        ball.pos, ball.vel, ball.seen_pos, ball.age = 0j, 0j, 0j, NEVER
        ball.pos_variance = ball.vel_variance = UNKNOWN_VARIANCE
