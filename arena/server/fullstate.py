"""Compiled writing of `fullstate`, which tells more than a `Snapshot` holds."""

import math

import numpy as np

from touchline.arena.physics.angles import heading, whole_degrees
from touchline.arena.senses.body import arm_offset
from touchline.arena.state import FOCUS_VERSION, NOBODY, Arena, team_of
from touchline.runtime.game.geometry import length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.percept import Percept, PlayerSnapshot
from touchline.runtime.game.pitch import NEUTRAL, PLAYERS
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.server.forms import NUMBER, fill, put_side
from touchline.runtime.protocol.server.senses import FOCUS_POINT, TWO_NUMBERS, put_arm, put_view
from touchline.runtime.protocol.server.snapshot import put_ball, put_marks, put_motion
from touchline.runtime.protocol.text import CLOSE, Text, put, put_char, word

START, VIEW = word("(fullstate # (pmode "), word(") (vmode ")
COUNTS, FOUR_NUMBERS = word(") (count # # # #"), word(" # # # #")
SCORE, PLAYER, GOALIE = word(" (score # #)"), word(" ((p "), word(" g")
TYPE, STAMINA = word(" #)"), word(" (stamina # # # #)")
UNDERSCORE = ord("_")
_CALLS = [call.name.lower() for call in Call]
CALL_LETTERS = word("".join(_CALLS))
CALL_STARTS = np.cumsum([0, *map(len, _CALLS)])


@kernel
def _put_mode(text: Text, arena: Arena) -> None:
    held = arena.mode == Call.FREE_KICK and arena.holder != NOBODY
    call = Call.GOALIE_CATCH_BALL.value if held else arena.mode
    for index in range(CALL_STARTS[call], CALL_STARTS[call + 1]):
        put_char(text, CALL_LETTERS[index])
    if arena.mode_side != NEUTRAL:
        put_char(text, UNDERSCORE)
        put_side(text, arena.mode_side)


@kernel
def _put_player(text: Text, arena: Arena, seat: int, shown: PlayerSnapshot, focus: bool) -> None:
    player = arena.players[seat]
    put(text, PLAYER)
    put_side(text, player.side)
    fill(text, NUMBER, (player.unum,))
    if shown.goalie:
        put(text, GOALIE)
    fill(text, TYPE, (shown.type_id,))
    put_motion(text, shown.pos, shown.vel)
    fill(text, TWO_NUMBERS, (shown.body, shown.neck))
    if shown.pointing:
        fill(text, TWO_NUMBERS, (length(arm_offset(player)), shown.point_dir))
    if focus:
        fill(text, FOCUS_POINT, (player.focus_dist, math.degrees(player.focus_dir)))
    fill(text, STAMINA, (shown.stamina, shown.effort, shown.recovery, shown.capacity))
    put_marks(text, shown)
    put_char(text, CLOSE)


@kernel
def write_fullstate(text: Text, arena: Arena, seat: int, percept: Percept) -> None:
    player, body, snapshot = arena.players[seat], percept.body, percept.snapshot
    counts, team, focus = body.counts, team_of(player.side), player.version >= FOCUS_VERSION
    fill(text, START, (snapshot.time,))
    _put_mode(text, arena)
    put(text, VIEW)
    put_view(text, body)
    fill(text, COUNTS, (counts.kick, counts.dash, counts.turn, counts.catch))
    fill(text, FOUR_NUMBERS, (counts.move, counts.turn_neck, counts.change_view, counts.say))
    if focus:
        fill(text, NUMBER, (counts.change_focus,))
    put_char(text, CLOSE)
    arm = arm_offset(player) if body.arm_expires > 0 else 0j
    put_arm(text, body, length(arm), whole_degrees(heading(arm)))
    fill(text, SCORE, (arena.squads[team].goals, arena.squads[1 - team].goals))
    put_ball(text, snapshot.ball_pos, snapshot.ball_vel)
    for other in range(PLAYERS):
        if snapshot.players[other].present:
            _put_player(text, arena, other, snapshot.players[other], focus)
    put_char(text, CLOSE)
