"""A lossless transform that lets protocol text compress twice as well, fast enough to run live.

Each number is taken out of the text and stored as its difference from the last number that stood
in the same place, such as the distance to one flag. Like differences share a stream. What is left
of the text repeats from cycle to cycle. Changing anything here needs a new format version.
"""

from typing import Annotated

import numpy as np

from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array, Byte, Record

SPACE, CLOSE, MINUS, POINT, ZERO, NINE = b" )-.09"
HOLE = 1  # marks where a number was

# Streams. After the first three comes one for each column of a seen object.
TEXT, PLAIN, FINE, FIRST_COLUMN = range(4)
COLUMNS = 5
STREAMS = FIRST_COLUMN + COLUMNS
DIRECTION_COLUMN = 1
FINE_PLACES = 4  # numbers with this many decimals are mostly noise
MAX_BYTES_PER_CHAR = 6  # that one character can add to one stream

MAX_DIGITS = 15
POWERS = 10 ** np.arange(MAX_DIGITS + 1)
SIX_DIGITS = 10**6
# A code is a difference, or RESCALE and then the new number of decimals, or RESCALE and NO_NUMBER.
RESCALE, NO_NUMBER = 0, MAX_DIGITS + 1
CODE_MASK = (1 << 56) - 1

# A place is known by a hash of the 11 characters before it.
WINDOW_MASK, WINDOW_SHIFT = (1 << 55) - 1, 5
PLACES, PLACES_IN_A_ROW = 8191, 8
MAX_REPEATS = 32


class Place(Record):
    value: int  # times 10 ** decimals; -1 stands for "-0", -2 for "-1"
    decimals: int


class History(Record):
    """What the text of one actor has held so far. Packing and unpacking change it alike."""

    label: int  # of the latest row of numbers
    repeats: int  # rows before it with the same label, as nameless players have
    column: int
    in_object: bool  # the row follows a name in brackets
    # All directions move together as the head turns, so they are kept relative to `heading`.
    heading: int
    shift: int  # of the latest direction
    first_object: bool
    places: Annotated[Array[Place], PLACES + PLACES_IN_A_ROW]


@kernel
def _next_place(history: History, window: int, before: int) -> Place:
    """`before` is the character two before the number."""
    if before == HOLE:
        history.column = min(history.column + 1, PLACES_IN_A_ROW - 1)
    else:
        repeats = history.repeats + 1 if window == history.label else 0
        history.first_object = not history.in_object
        history.label, history.repeats = window, repeats % MAX_REPEATS
        history.column, history.in_object = 0, before == CLOSE
    return history.places[(history.label + history.repeats * 97) % PLACES + history.column]


@kernel
def _stream_of(history: History, place: Place) -> int:
    if place.decimals >= FINE_PLACES:
        return FINE
    return FIRST_COLUMN + min(history.column, COLUMNS - 1) if history.in_object else PLAIN


@kernel
def _is_direction(history: History, place: Place) -> bool:
    return history.in_object and history.column == DIRECTION_COLUMN and place.decimals == 0


@kernel
def _expected(history: History, place: Place) -> int:
    return place.value + history.shift if _is_direction(history, place) else place.value


@kernel
def _remember(history: History, place: Place, value: int) -> None:
    if _is_direction(history, place) and abs(value) < SIX_DIGITS:
        history.shift = (value - place.value) % 360
        history.shift -= 360 * (history.shift > 180)
        if history.first_object:
            history.heading = history.shift
        value = (value - history.heading + 180) % 360 - 180
    place.value = value


@kernel
def _put_code(streams: Array[Byte], ends: Array[int], stream: int, code: int) -> None:
    """Seven bits to a byte."""
    at = ends[stream]
    while code > 127:
        streams[at] = code & 127 | 128
        code, at = code >> 7, at + 1
    streams[at] = code
    ends[stream] = at + 1


@kernel
def _scan_number(text: bytes, start: int) -> tuple[int, int, int]:
    """The digits, decimals and end of a number that would print back the same; else `start`."""
    at = first = start + (text[start] == MINUS)
    digits, decimals, size = 0, 0, min(len(text), first + MAX_DIGITS)
    while at < size and ZERO <= text[at] <= NINE:
        digits, at = digits * 10 + text[at] - ZERO, at + 1
    if at == first or (text[first] == ZERO and at > first + 1):
        return 0, 0, start
    if at + 1 < size and text[at] == POINT and ZERO <= text[at + 1] <= NINE:
        at += 1
        while at < size and ZERO <= text[at] <= NINE:
            digits, decimals, at = digits * 10 + text[at] - ZERO, decimals + 1, at + 1
        if text[at - 1] == ZERO:
            return 0, 0, start
    # The last word of a name, as in `(f t r 10) 58.6`, tells places apart and must stay.
    if at + 2 < len(text) and text[at] == CLOSE and MINUS <= text[at + 2] <= NINE:
        return 0, 0, start
    return digits, decimals, at


@entry
def pack(text: bytes, histories: Array[History], streams: Array[Byte], ends: Array[int]) -> None:
    """Append `text` to the streams, which lie in `streams` and so far end at `ends`."""
    history, out = histories[0], ends[TEXT]
    at = window = last = before = 0
    while at < len(text):
        char, end, digits, decimals = int(text[at]), at, 0, 0
        if last == SPACE and MINUS <= char <= NINE:
            digits, decimals, end = _scan_number(text, at)
        if end > at or char == HOLE:
            place = _next_place(history, window, before)
            stream, spare = _stream_of(history, place), place.decimals - decimals
            if end == at:
                _put_code(streams, ends, stream, RESCALE)
                _put_code(streams, ends, stream, NO_NUMBER)
            else:
                if spare < 0 or (spare > 0 and digits >= SIX_DIGITS / POWERS[spare]):
                    _put_code(streams, ends, stream, RESCALE)
                    _put_code(streams, ends, stream, decimals)
                    place.value, place.decimals, spare = 0, decimals, 0
                value = digits * POWERS[spare]
                value = ~value if char == MINUS else value
                change = value - _expected(history, place)
                _put_code(streams, ends, stream, 1 + (change << 1 ^ change >> 63))
                _remember(history, place, value)
            char = HOLE
        streams[out] = char
        window = (window << WINDOW_SHIFT ^ char) & WINDOW_MASK
        at, out, last, before = max(end, at + 1), out + 1, char, last
    ends[TEXT] = out


@kernel
def _take_code(streams: bytes, starts: Array[int], stream: int) -> int:
    code = shift = 0
    while starts[stream] < len(streams) and shift < 56:
        byte = int(streams[starts[stream]])
        starts[stream] += 1
        code, shift = code | (byte & 127) << shift, shift + 7
        if byte < 128:
            break
    return code & CODE_MASK


@kernel
def _print_number(text: bytearray, out: int, value: int, decimals: int) -> int:
    """Returns the new end of `text`. What does not fit is left out."""
    digits = ~value if value < 0 else value
    while decimals > 0 and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    width = decimals + 1
    while width <= MAX_DIGITS and digits >= POWERS[width]:
        width += 1
    end = out + (value < 0) + width + (decimals > 0)
    if end > len(text):
        return len(text)
    text[out], at = MINUS, end - 1
    for index in range(width):
        if index == decimals and decimals > 0:
            text[at], at = POINT, at - 1
        text[at], digits, at = ZERO + digits % 10, digits // 10, at - 1
    return end


@entry
def unpack(streams: bytes, starts: Array[int], histories: Array[History], text: bytearray) -> None:
    """Fill `text` from the streams, and advance `starts`. Damaged streams only give wrong text."""
    history, at = histories[0], starts[TEXT]
    out = window = last = before = 0
    while out < len(text) and at < len(streams):
        char = int(streams[at])
        text[out] = char
        end = out + 1
        if char == HOLE:
            place = _next_place(history, window, before)
            stream, decimals = _stream_of(history, place), place.decimals
            code = _take_code(streams, starts, stream)
            if code == RESCALE:
                decimals = _take_code(streams, starts, stream)
                if decimals < NO_NUMBER:
                    place.value, place.decimals = 0, decimals
                    code = _take_code(streams, starts, stream)
            if decimals < NO_NUMBER:
                value = _expected(history, place) + ((code - 1) >> 1 ^ -((code - 1) & 1))
                value = min(max(value, -CODE_MASK), CODE_MASK)
                end = _print_number(text, out, value, decimals)
                _remember(history, place, value)
        window = (window << WINDOW_SHIFT ^ char) & WINDOW_MASK
        at, out, last, before = at + 1, end, char, last
    starts[TEXT] = at
