"""The commands that are sent too seldom to be compiled: the coach's, the trainer's, and farewells.

The server runs only the first command in a coach's or trainer's datagram.
"""

import cmath
import math
import re

from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.orders import Orders, Verb
from touchline.runtime.protocol.client.referee import Ruling

THINK, DONE, BYE = b"(think)\0", b"(done)\0", b"(bye)\0"
EYE_ON, EYE_OFF, EAR_ON = b"(eye on)\0", b"(eye off)\0", b"(ear on)\0"
START, RECOVER, TEAM_NAMES = b"(start)\0", b"(recover)\0", b"(team_names)\0"
IGNORE_OPPONENTS = b"(ear (off opp))\0"

SAYABLE = re.compile(rb"[A-Za-z0-9 ().+\-*/?<>_]+")


def coach_commands(orders: Orders) -> list[bytes]:
    """One datagram for each of the online coach's orders that can be written."""
    datagrams = []
    for index in range(orders.count):
        command = orders.commands[index]
        if command.verb == Verb.CHANGE_PLAYER_TYPE:
            datagrams.append(b"(change_player_type %d %d)\0" % (command.first, command.second))
        elif command.verb == Verb.SAY:
            words = bytes(orders.speech[letter] for letter in range(orders.speech_length))
            if SAYABLE.fullmatch(words):
                datagrams.append(b'(say (freeform "%s"))\0' % words)
    return datagrams


def change_mode(mode: Ruling) -> bytes:
    return f"(change_mode {mode.word})\0".encode()


def move_ball(pos: Vec, vel: Vec = 0j) -> bytes:
    """As all the trainer's moves, in the world frame."""
    return f"(move (ball) {_vector(pos)} 0 {_vector(vel)})\0".encode()


def move_player(team: str, unum: int, pos: Vec, body: float, vel: Vec = 0j) -> bytes:
    if not math.isfinite(body):
        raise ValueError(f"cannot face {body}")
    return f"(move (player {team} {unum}) {_vector(pos)} {body:.4f} {_vector(vel)})\0".encode()


def assign_player_type(team: str, unum: int, type_id: int) -> bytes:
    return f"(change_player_type {team} {unum} {type_id})\0".encode()


def announce(words: str) -> bytes:
    """The trainer's `say`."""
    if not SAYABLE.fullmatch(words.encode()):
        raise ValueError(f"cannot say {words!r}")
    return f"(say {words})\0".encode()


def _vector(vector: Vec) -> str:
    if not cmath.isfinite(vector):
        raise ValueError(f"cannot move to or at {vector}")
    return f"{vector.real:.4f} {vector.imag:.4f}"
