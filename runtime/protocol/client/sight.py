"""Compiled reading of `see`."""

from touchline.runtime.game.percept import MAX_LINES, SeenPlayer, Sight, Team
from touchline.runtime.game.pitch import LANDMARKS, PLAYERS
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.client.names import (
    BALL,
    FIRST_LINE,
    NEAR_BALL,
    NEAR_PLAYER,
    Identity,
    read_object_name,
    read_player_name,
)
from touchline.runtime.protocol.text import (
    CLOSE,
    OPEN,
    Text,
    accept_char,
    at_number,
    expect_char,
    read_number,
)

LETTER_K, LETTER_P, LETTER_T = b"kpt"
PLAYER = -100  # beside the values of `read_object_name`


@kernel
def read_sight(text: Text, identity: Identity, sight: Sight) -> None:
    """What follows the time, to the end of the message."""
    sight.mark_count = sight.player_count = sight.line_count = 0
    sight.has_ball = False
    while not text.failed and accept_char(text, OPEN):
        expect_char(text, OPEN)
        what, team, unum, goalie = PLAYER, Team.UNKNOWN.value, 0, False
        if accept_char(text, LETTER_P):
            team, unum, goalie = read_player_name(text, identity)
        else:
            what = read_object_name(text)
        dist, angle = read_number(text), read_number(text)
        text.failed |= dist < 0.0

        if (what == PLAYER or what == NEAR_PLAYER) and sight.player_count < PLAYERS:
            player = sight.players[sight.player_count]
            sight.player_count += 1
            player.in_view, player.dist, player.dir = what == PLAYER, dist, angle
            player.team, player.unum, player.goalie = team, unum, goalie
            _read_player_details(text, player)
            expect_char(text, CLOSE)
            continue

        has_change, dist_change, dir_change = at_number(text), 0.0, 0.0
        if has_change:
            dist_change, dir_change = read_number(text), read_number(text)
        expect_char(text, CLOSE)
        if what == BALL or what == NEAR_BALL:
            sight.has_ball, ball = True, sight.ball
            ball.in_view, ball.dist, ball.dir = what == BALL, dist, angle
            ball.has_change, ball.dist_change, ball.dir_change = has_change, dist_change, dir_change
            continue

        if PLAYER < what < FIRST_LINE and sight.mark_count < LANDMARKS:
            mark = sight.marks[sight.mark_count]
            sight.mark_count += 1
        elif FIRST_LINE <= what < BALL and sight.line_count < MAX_LINES:
            mark, what = sight.lines[sight.line_count], what - FIRST_LINE
            sight.line_count += 1
        else:
            text.failed = True
            break
        mark.which, mark.dist, mark.dir = what, dist, angle
        mark.has_change, mark.dist_change, mark.dir_change = has_change, dist_change, dir_change
    expect_char(text, CLOSE)


@kernel
def _read_player_details(text: Text, player: SeenPlayer) -> None:
    """`[DIST_CHANGE DIR_CHANGE BODY FACE] [POINTING] [t|k]`"""
    player.dist_change = player.dir_change = player.body_dir = player.face_dir = 0.0
    player.pointing = at_number(text)
    player.point_dir = read_number(text) if player.pointing else 0.0
    player.has_change = at_number(text)
    if player.has_change:
        player.dist_change = player.point_dir
        player.dir_change = read_number(text)
        player.body_dir = read_number(text)
        player.face_dir = read_number(text)
        player.pointing = at_number(text)
        player.point_dir = read_number(text) if player.pointing else 0.0
    player.tackling = accept_char(text, LETTER_T)
    player.kicking = accept_char(text, LETTER_K)
