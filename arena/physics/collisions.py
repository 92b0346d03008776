"""Separating whatever overlaps. Only positions count, so a fast ball passes through a player."""

import math

from touchline.arena.physics.angles import unit
from touchline.arena.state import HIT_BALL, HIT_PLAYER, Arena, Ball, Player, roster_of
from touchline.runtime.game.chance import Chance, draw
from touchline.runtime.game.geometry import Vec, dot, length, with_length
from touchline.runtime.game.modes import Call
from touchline.runtime.jit.decorators import kernel

REBOUND = -0.1
HAIR = 1e-10  # metres left between separated objects


@kernel
def _away(chance: Chance, gap: Vec, size: float) -> Vec:
    """`gap` stretched to `size`; in any direction if the two centres coincide."""
    if length(gap) < HAIR:
        return unit(math.tau * draw(chance)) * size
    return with_length(gap, size)


@kernel
def _just_touching(chance: Chance, first: Vec, second: Vec, reach: float) -> tuple[Vec, Vec]:
    """Two places `reach` apart, evenly about the middle of `first` and `second`."""
    middle, radius = (first + second) * 0.5, reach * 0.5 + HAIR
    if length(first - middle) < HAIR:
        offset = _away(chance, 0j, radius)
        return middle + offset, middle - offset
    return middle + with_length(first - middle, radius), middle + with_length(
        second - middle, radius
    )


@kernel
def _want(mover: Ball | Player, place: Vec) -> None:
    mover.contact_sum += place
    mover.contacts += 1


@kernel
def _shift(mover: Ball | Player) -> None:
    """Go to the mean of the places that the contacts ask for."""
    if mover.contacts > 0:
        total = mover.contact_sum
        mover.pos = complex(total.real / mover.contacts, total.imag / mover.contacts)
        mover.contact_sum, mover.contacts, mover.collided = 0j, 0, True


@kernel
def _rebound(mover: Ball | Player) -> None:
    if mover.collided:
        mover.vel *= REBOUND
        mover.collided = False


@kernel
def touches_ball(arena: Arena, seat: int) -> bool:
    player = arena.players[seat]
    gap, reach = player.pos - arena.ball.pos, arena.ball.radius + player.radius
    return dot(gap, gap) < reach * reach and player.present and seat != arena.holder


@kernel
def part_from_ball(arena: Arena, player: Player) -> None:
    """Note where the ball and `player` would just touch. Outside play_on only he gives way."""
    ball, reach = arena.ball, arena.ball.radius + player.radius
    player.events |= HIT_BALL
    if arena.mode == Call.PLAY_ON:
        places = _just_touching(arena.chance, ball.pos, player.pos, reach)
    else:
        places = ball.pos, ball.pos + _away(arena.chance, player.pos - ball.pos, reach + HAIR)
    _want(ball, places[0])
    _want(player, places[1])


@kernel
def part_players(arena: Arena) -> bool:
    """Note where overlapping players would just touch, and return whether there are any."""
    found = False
    players, roster = arena.players, roster_of(arena)
    for place, seat in enumerate(roster):
        first = players[seat]
        for other in roster[place + 1 :]:
            second = players[other]
            gap, reach = second.pos - first.pos, first.radius + second.radius
            if dot(gap, gap) < reach * reach and first.present and second.present:
                found = True
                first.events |= HIT_PLAYER
                second.events |= HIT_PLAYER
                places = _just_touching(arena.chance, first.pos, second.pos, reach)
                _want(first, places[0])
                _want(second, places[1])
    return found


@kernel
def shift_all(arena: Arena) -> None:
    _shift(arena.ball)
    for seat in roster_of(arena):
        _shift(arena.players[seat])


@kernel
def rebound_all(arena: Arena) -> None:
    _rebound(arena.ball)
    for seat in roster_of(arena):
        _rebound(arena.players[seat])
