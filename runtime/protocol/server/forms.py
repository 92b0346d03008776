"""Compiled writing by forms: constant text with a `#` wherever a number goes."""

from typing import Annotated

from touchline.runtime.game.percept import rounded
from touchline.runtime.game.pitch import LEFT
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte, Record
from touchline.runtime.protocol.text import (
    CLOSE,
    MAX_DATAGRAM_BYTES,
    QUOTE,
    Text,
    Word,
    put,
    put_char,
    put_decimal,
    put_int,
    put_number,
    word,
)

MAX_NAME_BYTES = 16
GAP, LETTER_L, LETTER_R = b"#lr"
NUMBER = word(" #")
NAMED_PLAYER, GOALIE = word('(p "'), word(" goalie")


class TeamName(Record):
    length: int
    letters: Annotated[Array[Byte], MAX_NAME_BYTES]


@kernel
def put_value(text: Text, value: float) -> None:
    """As `put_number`, but quicker for the whole numbers and tenths that most values are."""
    if value == int(value):
        put_int(text, int(value))
    elif value == rounded(value, 1):
        put_decimal(text, value, 1)
    else:
        put_number(text, value)


@kernel
def _put_up_to_gap(text: Text, form: Word, start: int) -> int:
    """Copy `form` from `start` to its next gap or its end, and return the place after that."""
    chars, length = text.chars, text.length
    while start < len(form) and form[start] != GAP and length < MAX_DATAGRAM_BYTES:
        chars[length] = form[start]
        start, length = start + 1, length + 1
    text.length = length
    return start + 1


@kernel
def fill(text: Text, form: Word, values: tuple[float, ...]) -> None:
    """Append `form` with `values` in its gaps. They must be all ints or all floats."""
    start = 0
    for value in values:
        start = _put_up_to_gap(text, form, start)
        put_value(text, float(value))
    _put_up_to_gap(text, form, start)


@kernel
def put_side(text: Text, side: int) -> None:
    put_char(text, LETTER_L if side == LEFT else LETTER_R)


@kernel
def put_letters(text: Text, letters: Array[Byte], length: int) -> None:
    for index in range(length):
        put_char(text, letters[index])


@kernel
def put_player_name(text: Text, team: TeamName, unum: int, goalie: bool) -> None:
    """`(p "TEAM" UNUM goalie)`, without the number if it is 0."""
    put(text, NAMED_PLAYER)
    put_letters(text, team.letters, team.length)
    put_char(text, QUOTE)
    if unum > 0:
        fill(text, NUMBER, (unum,))
    if goalie:
        put(text, GOALIE)
    put_char(text, CLOSE)
