"""Compiled writing of the ball and the players in a `show`, for monitors and game logs."""

import math

from touchline.arena.physics.head import is_pointing, view_angle
from touchline.arena.state import NOBODY, Arena, Player
from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.percept import Card, rounded
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.server.forms import NUMBER, fill, put_side
from touchline.runtime.protocol.server.senses import TWO_NUMBERS
from touchline.runtime.protocol.server.snapshot import put_ball, put_motion
from touchline.runtime.protocol.text import CLOSE, SPACE, ZERO, Text, put, put_char, word

# Monitor versions; a game log's version is one higher.
CAPACITY_FRAMES, FOCUS_FRAMES = 4, 5
POSITION_PLACES, ANGLE_PLACES = 4, 3
PRESENT, GOALIE, SENT_OFF, YELLOW_CARD, RED_CARD = 0x1, 0x8, 0x100, 0x40000, 0x80000

PLAYER, UNUM_AND_TYPE = word(" (("), word(" #) #")
HEX_START, HEX_DIGITS = word("0x"), word("0123456789abcdef")
HIGH_VIEW, LOW_VIEW, FOCUS = word(" (v h #)"), word(" (v l #)"), word(" (fp # #)")
STAMINA, ATTENTION = word(" (s # #"), word(" (f ")
BODY_COUNTS, HEAD_COUNTS = word(" (c # # # #"), word(" # # # #")


@kernel
def _coarse(vector: Vec) -> Vec:
    return complex(rounded(vector.real, POSITION_PLACES), rounded(vector.imag, POSITION_PLACES))


@kernel
def _degrees(angle: float) -> float:
    return rounded(math.degrees(angle), ANGLE_PLACES)


@kernel
def _put_state(text: Text, player: Player) -> None:
    state = player.events | PRESENT | GOALIE * player.goalie if player.present else 0
    if player.card != Card.NONE:
        state |= YELLOW_CARD if player.card == Card.YELLOW else RED_CARD | SENT_OFF
    put_char(text, SPACE)
    if state == 0:
        put_char(text, ZERO)
        return
    put(text, HEX_START)
    for shift in range(20, -1, -4):
        if state >> shift != 0:
            put_char(text, HEX_DIGITS[state >> shift & 0xF])


@kernel
def _put_counts(text: Text, player: Player, version: int) -> None:
    counts = player.counts
    fill(text, BODY_COUNTS, (counts.kick, counts.dash, counts.turn, counts.catch))
    fill(text, HEAD_COUNTS, (counts.move, counts.turn_neck, counts.change_view, counts.say))
    fill(text, TWO_NUMBERS, (counts.tackle, counts.pointto))
    fill(text, NUMBER, (counts.attentionto,))
    if version >= FOCUS_FRAMES:
        fill(text, NUMBER, (counts.change_focus,))
    put_char(text, CLOSE)


@kernel
def _put_player(text: Text, arena: Arena, player: Player, version: int) -> None:
    put(text, PLAYER)
    put_side(text, player.side)
    fill(text, UNUM_AND_TYPE, (player.unum, player.type_id))
    _put_state(text, player)
    put_motion(text, _coarse(player.pos), _coarse(player.vel))
    fill(text, TWO_NUMBERS, (_degrees(player.body), _degrees(player.neck)))
    if is_pointing(arena, player):
        target = _coarse(player.arm_target)
        fill(text, TWO_NUMBERS, (target.real, target.imag))
    width = _degrees(view_angle(arena.rules.server, player))
    fill(text, LOW_VIEW if player.low_quality else HIGH_VIEW, (width,))
    if version >= FOCUS_FRAMES:
        focus = _coarse(complex(player.focus_dist, math.degrees(player.focus_dir)))
        fill(text, FOCUS, (focus.real, focus.imag))
    fill(text, STAMINA, (player.stamina, player.effort))
    fill(text, NUMBER, (player.recovery,))
    if version >= CAPACITY_FRAMES:
        fill(text, NUMBER, (player.capacity,))
    put_char(text, CLOSE)
    if player.present and player.attention != NOBODY:
        put(text, ATTENTION)
        put_side(text, arena.players[player.attention].side)
        fill(text, NUMBER, (arena.players[player.attention].unum,))
        put_char(text, CLOSE)
    _put_counts(text, player, version)
    put_char(text, CLOSE)


@kernel
def write_objects(text: Text, arena: Arena, version: int) -> None:
    put_ball(text, _coarse(arena.ball.pos), _coarse(arena.ball.vel))
    for seat in range(PLAYERS):
        _put_player(text, arena, arena.players[seat], version)
