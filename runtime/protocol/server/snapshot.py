"""Compiled writing of `see_global` and of the answer to `look`."""

from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.percept import Card, PlayerSnapshot, Snapshot
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.server.forms import NUMBER, TeamName, fill, put_player_name
from touchline.runtime.protocol.server.senses import BALL, KICKING, OBJECT, TACKLING, TWO_NUMBERS
from touchline.runtime.protocol.text import CLOSE, Text, put, put_char, word

GLOBAL_START, LOOK_START = word("(see_global #"), word("(ok look #")
GOALS = word(" ((g r) 52.5 0) ((g l) -52.5 0)")
FOULED, YELLOW_CARD, RED_CARD = word(" f"), word(" y"), word(" r")


@kernel
def put_motion(text: Text, pos: Vec, vel: Vec) -> None:
    fill(text, TWO_NUMBERS, (pos.real, pos.imag))
    fill(text, TWO_NUMBERS, (vel.real, vel.imag))


@kernel
def put_ball(text: Text, pos: Vec, vel: Vec) -> None:
    put(text, BALL)
    put_motion(text, pos, vel)
    put_char(text, CLOSE)


@kernel
def put_marks(text: Text, player: PlayerSnapshot) -> None:
    if player.tackling or player.kicking or player.fouled:
        put(text, TACKLING if player.tackling else KICKING if player.kicking else FOULED)
    if player.card != Card.NONE:
        put(text, YELLOW_CARD if player.card == Card.YELLOW else RED_CARD)


@kernel
def write_snapshot(
    text: Text, snapshot: Snapshot, left: TeamName, right: TeamName, look: bool
) -> None:
    fill(text, LOOK_START if look else GLOBAL_START, (snapshot.time,))
    put(text, GOALS)
    put_ball(text, snapshot.ball_pos, snapshot.ball_vel)
    for seat in range(PLAYERS):
        player = snapshot.players[seat]
        if not player.present:
            continue
        put(text, OBJECT)
        team = left if seat < TEAM_SIZE else right
        put_player_name(text, team, seat % TEAM_SIZE + 1, player.goalie)
        put_motion(text, player.pos, player.vel)
        fill(text, TWO_NUMBERS, (player.body, player.neck))
        if player.pointing:
            fill(text, NUMBER, (player.point_dir,))
        if not look:
            put_marks(text, player)
        elif player.tackling:
            put(text, TACKLING)
        put_char(text, CLOSE)
    put_char(text, CLOSE)
