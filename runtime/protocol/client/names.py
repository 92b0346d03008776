"""Compiled reading of the names in a message: sides, teams and landmarks."""

import itertools
from typing import Annotated

import numpy as np

from touchline.runtime.game.percept import NEAR_FLAG, NEAR_GOAL, Team
from touchline.runtime.game.pitch import (
    LANDMARK_NAMES,
    LANDMARKS,
    LEFT,
    LINE_NAMES,
    RIGHT,
    TEAM_SIZE,
)
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte, Record
from touchline.runtime.protocol.text import (
    CLOSE,
    END,
    QUOTE,
    Text,
    accept,
    accept_char,
    at_number,
    expect_char,
    peek,
    read_int,
    word,
)

MAX_NAME_BYTES = 16
LETTER_L, LETTER_R = b"lr"
GOALIE = word("goalie")

# What `read_object_name` returns: a landmark's index, or one of these.
FIRST_LINE = LANDMARKS
BALL = FIRST_LINE + len(LINE_NAMES)
NEAR_BALL, NEAR_PLAYER, NO_SUCH_OBJECT = BALL + 1, BALL + 2, BALL + 3


class Identity(Record):
    """Whose messages these are. A trainer counts as one of the left team."""

    side: int
    name_length: int
    name: Annotated[Array[Byte], MAX_NAME_BYTES]


def _object_table() -> np.ndarray[tuple[int, int], np.dtype[np.int64]]:
    """Rows of (name, object), at the name modulo the length. A name's bytes are one integer."""
    objects = {name: index for index, name in enumerate((*LANDMARK_NAMES, *LINE_NAMES, "b"))}
    objects |= {"B": NEAR_BALL, "P": NEAR_PLAYER, "F": NEAR_FLAG, "G": NEAR_GOAL}
    keys = {int.from_bytes(name.encode()): meaning for name, meaning in objects.items()}
    rows = next(n for n in itertools.count(1) if len({key % n for key in keys}) == len(keys))
    table = np.full((rows, 2), (0, NO_SUCH_OBJECT), np.int64)
    for key, meaning in keys.items():
        table[key % rows] = key, meaning
    return table


OBJECTS = _object_table()
OBJECT_ROWS = len(OBJECTS)
FULL_KEY = 1 << 55  # one more byte would overflow


@kernel
def read_object_name(text: Text) -> int:
    """The rest of a name such as `(f t r 10)`, its closing bracket included."""
    key = 0
    while peek(text) != CLOSE and peek(text) != END and key < FULL_KEY:
        key = key * 256 + peek(text)
        text.at += 1
    expect_char(text, CLOSE)
    row = key % OBJECT_ROWS
    return int(OBJECTS[row, 1]) if OBJECTS[row, 0] == key else NO_SUCH_OBJECT


@kernel
def read_side(text: Text) -> int:
    if accept_char(text, LETTER_L):
        return LEFT
    expect_char(text, LETTER_R)
    return RIGHT


@kernel
def read_unum(text: Text) -> int:
    """A shirt number; in range even when reading fails."""
    unum = read_int(text)
    if 1 <= unum <= TEAM_SIZE:
        return unum
    text.failed = True
    return 1


@kernel
def read_player_name(text: Text, identity: Identity) -> tuple[int, int, bool]:
    """The rest of `(p "TEAM" UNUM goalie)`, whose parts fade from the right.

    Returns the `Team`, the number or 0, and whether he is marked as the goalie.
    """
    team, unum = Team.UNKNOWN.value, 0
    if accept_char(text, QUOTE):
        ours, length = True, 0
        while peek(text) != QUOTE and peek(text) != END:
            ours = ours and length < identity.name_length and peek(text) == identity.name[length]
            length += 1
            text.at += 1
        expect_char(text, QUOTE)
        team = Team.OUR.value if ours and length == identity.name_length else Team.OPP.value
        if at_number(text):
            unum = read_unum(text)
    goalie = accept(text, GOALIE)
    expect_char(text, CLOSE)
    return team, unum, goalie
