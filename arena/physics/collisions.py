"""Separating whatever overlaps. Only positions count, so a fast ball passes through a player."""

import math

from touchline.arena.physics.angles import unit
from touchline.arena.state import HIT_BALL, HIT_PLAYER, MAX_TOUCHES, Arena, Ball, Player
from touchline.runtime.game.chance import Chance, draw
from touchline.runtime.game.geometry import Vec, dot, length, with_length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import kernel

MAX_PASSES = 10
REBOUND = -0.1
HAIR = 1e-10  # metres left between separated objects


@kernel
def _away(chance: Chance, gap: Vec, size: float) -> Vec:
    """`gap` stretched to `size`; in any direction if the two centres coincide."""
    if length(gap) < HAIR:
        return unit(math.tau * draw(chance)) * size
    return with_length(gap, size)


@kernel
def _want(mover: Ball | Player, place: Vec) -> None:
    mover.contact_sum += place
    mover.contacts += 1


@kernel
def _shift(mover: Ball | Player) -> None:
    """Go to the mean of the places that the contacts ask for."""
    if mover.contacts > 0:
        mover.pos = mover.contact_sum * (1.0 / mover.contacts)
        mover.contact_sum, mover.contacts, mover.collided = 0j, 0, True


@kernel
def _rebound(mover: Ball | Player) -> None:
    if mover.collided:
        mover.vel *= REBOUND
        mover.collided = False


@kernel
def _find_ball_contacts(arena: Arena) -> bool:
    ball = arena.ball
    for seat in range(PLAYERS):
        player = arena.players[seat]
        gap, reach = player.pos - ball.pos, ball.radius + player.radius
        if dot(gap, gap) < reach * reach and player.present and seat != arena.holder:
            player.events |= HIT_BALL
            if arena.touch_count < MAX_TOUCHES:
                arena.touches[arena.touch_count] = seat
                arena.touch_count += 1
            apart = _away(arena.chance, gap, reach + 2.0 * HAIR)
            # Outside play_on only the player gives way.
            place = ball.pos + (gap - apart) * 0.5 if arena.mode == Call.PLAY_ON else ball.pos
            _want(ball, place)
            _want(player, place + apart)
    return ball.contacts > 0


@kernel
def _find_player_contacts(arena: Arena) -> bool:
    found = False
    players = arena.players
    for seat in range(PLAYERS):
        first = players[seat]
        for other in range(seat + 1, PLAYERS):
            second = players[other]
            gap, reach = second.pos - first.pos, first.radius + second.radius
            if dot(gap, gap) < reach * reach and first.present and second.present:
                found = True
                first.events |= HIT_PLAYER
                second.events |= HIT_PLAYER
                shift = (_away(arena.chance, gap, reach + 2.0 * HAIR) - gap) * 0.5
                _want(first, first.pos - shift)
                _want(second, second.pos + shift)
    return found


@kernel
def collide(arena: Arena) -> None:
    """Separate overlapping objects, and list the touches of the ball for the referee."""
    arena.jostled = False
    for _ in range(MAX_PASSES):
        if not _find_ball_contacts(arena) | _find_player_contacts(arena):
            break
        _shift(arena.ball)
        for seat in range(PLAYERS):
            _shift(arena.players[seat])
    _rebound(arena.ball)
    for seat in range(PLAYERS):
        _rebound(arena.players[seat])
