"""What one actor's text has held so far, from which the next is predicted.

Text is cut into rows: a label, such as ` ((f t r 10) `, and the numbers after it. Labels mostly
follow one another as they did before, and numbers are near what stood in their place last time.
Packing and unpacking change a history alike. Any change here needs a new format version.
"""

from typing import Annotated

from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte, Record

MAX_LABEL_BYTES = 56
MAX_COLUMNS = 7
MAX_ROWS = 1024
INDEX_SLOTS = 4 * MAX_ROWS
SCRATCH_ROW = 0  # for labels that are not worth keeping, such as speech

# Streams of like codes. The last are one for each column of a seen object.
HEADS, ROW_IDS, LETTERS, PLAIN, FINE, FIRST_COLUMN = range(6)
STREAMS = FIRST_COLUMN + 5
DIRECTION_COLUMN = 1
FINE_DECIMALS = 4  # numbers with this many are mostly noise
CLOSE = ord(")")


class Place(Record):
    value: int  # times 10 ** decimals
    decimals: int


class Row(Record):
    length: int
    next: int  # the row that last came after it
    datagram: int  # the latest that held it; a label that comes twice in one has two rows
    is_object: bool  # its label ends with a name in brackets
    label: Annotated[Array[Byte], MAX_LABEL_BYTES]
    places: Annotated[Array[Place], MAX_COLUMNS]


class History(Record):
    row_count: int = 1
    previous: int
    datagram: int = 1
    # All directions move together as the head turns, so they are kept relative to `heading`.
    heading: int
    shift: int  # of the latest direction
    heading_known: bool  # in this datagram
    index: Annotated[Array[int], INDEX_SLOTS]  # rows by the hash of their label; only for packing
    rows: Annotated[Array[Row], MAX_ROWS]


@kernel
def add_row(history: History, text: bytes, start: int, length: int) -> int:
    """The caller sees to it that there is room."""
    row = history.rows[history.row_count]
    row.length, row.is_object = length, length > 1 and text[start + length - 2] == CLOSE
    for index in range(length):
        row.label[index] = text[start + index]
    history.row_count += 1
    return history.row_count - 1


@kernel
def enter_row(history: History, row_id: int, ends_datagram: bool) -> None:
    history.rows[row_id].datagram = history.datagram
    history.rows[history.previous].next = history.previous = row_id
    if ends_datagram:
        history.datagram += 1
        history.heading_known = False


@kernel
def stream_of(row: Row, column: int) -> int:
    if row.places[column].decimals >= FINE_DECIMALS:
        return FINE
    return min(FIRST_COLUMN + column, STREAMS - 1) if row.is_object else PLAIN


@kernel
def _is_direction(row: Row, column: int) -> bool:
    return column == DIRECTION_COLUMN and row.is_object and row.places[column].decimals == 0


@kernel
def _wrapped(degrees: int) -> int:
    return degrees - 360 * (degrees > 180) + 360 * (degrees < -180)


@kernel
def expected(history: History, row: Row, column: int) -> int:
    value = row.places[column].value
    return _wrapped(value + history.shift) if _is_direction(row, column) else value


@kernel
def remember(history: History, row: Row, column: int, value: int) -> None:
    place = row.places[column]
    if _is_direction(row, column):
        history.shift = _wrapped(value - place.value) if abs(value - place.value) <= 360 else 0
        if not history.heading_known:
            history.heading, history.heading_known = history.shift, True
        value = _wrapped(value - history.heading)
    place.value = value
