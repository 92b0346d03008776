"""Compiled reading of `see_global`, `look` and `fullstate`."""

from touchline.runtime.game.percept import Card, PlayerSnapshot, Snapshot, Team
from touchline.runtime.game.pitch import LEFT, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.client.names import Identity, read_player_name, read_side, read_unum
from touchline.runtime.protocol.text import (
    CLOSE,
    Text,
    accept,
    accept_char,
    at_number,
    expect,
    expect_char,
    read_int,
    read_number,
    word,
)

BALL, PLAYER = word("((b)"), word("((p")
FOCUS_POINT, STAMINA = word("(focus_point"), word(") (stamina")
FOULED, GOALIE, KICKING, RED, TACKLING, YELLOW = b"fgkrty"


@kernel
def _read_vector(text: Text) -> complex:
    x = read_number(text)
    return complex(x, read_number(text))


@kernel
def read_snapshot(text: Text, identity: Identity, snapshot: Snapshot, full: bool) -> None:
    """What follows the time, to the end of the message. `full` is for `fullstate`."""
    # Before the ball come only the goals, or what sense_body and the referee have told already.
    while text.at < text.length and not accept(text, BALL):
        text.at += 1
    snapshot.ball_pos = _read_vector(text)
    snapshot.ball_vel = _read_vector(text)
    expect_char(text, CLOSE)
    for index in range(PLAYERS):
        snapshot.players[index].present = False
    while not text.failed and accept(text, PLAYER):
        if full:
            side, unum = read_side(text), read_unum(text)
            goalie, type_id = accept_char(text, GOALIE), read_int(text)
            expect_char(text, CLOSE)
        else:
            team, unum, goalie = read_player_name(text, identity)
            side, type_id = identity.side if team == Team.OUR else -identity.side, 0
        if unum == 0:
            break
        player = snapshot.players[unum - 1 + (0 if side == LEFT else TEAM_SIZE)]
        player.present, player.goalie, player.type_id = True, goalie, type_id
        _read_player(text, player, full)
    expect_char(text, CLOSE)


@kernel
def _read_player(text: Text, player: PlayerSnapshot, full: bool) -> None:
    player.pos = _read_vector(text)
    player.vel = _read_vector(text)
    player.body = read_number(text)
    player.neck = read_number(text)
    player.pointing, player.point_dir = at_number(text), 0.0
    if player.pointing:
        # In fullstate the distance pointed to comes first.
        player.point_dir = _read_vector(text).imag if full else read_number(text)
    if full:
        expect(text, FOCUS_POINT)
        _read_vector(text)
        expect(text, STAMINA)
        player.stamina = read_number(text)
        player.effort = read_number(text)
        player.recovery = read_number(text)
        player.capacity = read_number(text)
        expect_char(text, CLOSE)
    player.tackling = accept_char(text, TACKLING)
    player.kicking = accept_char(text, KICKING)
    player.fouled = accept_char(text, FOULED)
    player.card = Card.NONE.value
    if accept_char(text, YELLOW):
        player.card = Card.YELLOW.value
    elif accept_char(text, RED):
        player.card = Card.RED.value
    expect_char(text, CLOSE)
