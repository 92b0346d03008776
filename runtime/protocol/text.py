"""Compiled reading and writing of the protocol's words and numbers.

A `Text` is one datagram with a cursor. Reading never raises and never leaves the buffer: at the
first surprise it sets `failed`, which the caller checks once at the end.
"""

import math
from typing import Annotated, cast

import numpy as np

from touchline.runtime.game.percept import POWERS_OF_TEN, decimal_places
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte, Record

MAX_DATAGRAM_BYTES = 8192
END, SPACE, QUOTE, OPEN, CLOSE, PLUS, MINUS, POINT, ZERO, NINE = b'\0 "()+-.09'
LOWER_E, UPPER_E = b"eE"
MAX_EXACT_POWER = len(POWERS_OF_TEN) - 1
MAX_EXPONENT = 280
TEN = np.uint64(10)
FULL_MANTISSA = 10**17  # one more digit still fits 64 bits

Word = Array[Byte]


def word(text: str) -> Word:
    """A constant for `put`, `accept` and `expect`. Numba's own strings compile and run slowly."""
    return cast(Word, np.frombuffer(text.encode(), np.uint8))


class Text(Record):
    length: int
    at: int
    failed: bool
    chars: Annotated[Array[Byte], MAX_DATAGRAM_BYTES]


@kernel
def load(text: Text, datagram: bytes) -> None:
    """Start reading `datagram`."""
    text.length = min(len(datagram), MAX_DATAGRAM_BYTES)
    text.at = 0
    text.failed = len(datagram) > MAX_DATAGRAM_BYTES
    chars = text.chars
    for index in range(text.length):
        chars[index] = datagram[index]


@kernel
def peek(text: Text) -> int:
    """The next character, or END."""
    return int(text.chars[text.at]) if text.at < text.length else END


@kernel
def skip_spaces(text: Text) -> None:
    while END < peek(text) <= SPACE:
        text.at += 1


@kernel
def accept_char(text: Text, char: int) -> bool:
    """Step over `char` if it comes next, after any spaces."""
    skip_spaces(text)
    if peek(text) != char:
        return False
    text.at += 1
    return True


@kernel
def accept(text: Text, expected: Word) -> bool:
    """Step over `expected` if it comes next, after any spaces."""
    skip_spaces(text)
    if text.at + len(expected) > text.length:
        return False
    for index in range(len(expected)):
        if text.chars[text.at + index] != expected[index]:
            return False
    text.at += len(expected)
    return True


@kernel
def expect_char(text: Text, char: int) -> None:
    if not accept_char(text, char):
        text.failed = True


@kernel
def expect(text: Text, expected: Word) -> None:
    if not accept(text, expected):
        text.failed = True


@kernel
def at_digit(text: Text) -> bool:
    return ZERO <= peek(text) <= NINE


@kernel
def at_number(text: Text) -> bool:
    skip_spaces(text)
    return at_digit(text) or peek(text) == MINUS or peek(text) == PLUS or peek(text) == POINT


@kernel
def _read_sign(text: Text) -> int:
    char = peek(text)
    if char == MINUS or char == PLUS:
        text.at += 1
    return -1 if char == MINUS else 1


@kernel
def read_int(text: Text) -> int:
    skip_spaces(text)
    sign = _read_sign(text)
    if not at_digit(text):
        text.failed = True
    value = 0
    while at_digit(text):
        value = min(value, FULL_MANTISSA) * 10 + peek(text) - ZERO
        text.at += 1
    return sign * value


@kernel
def read_number(text: Text) -> float:
    """A decimal such as `-3`, `.5` or `1e-05`; always finite, and never a negative zero."""
    skip_spaces(text)
    sign = _read_sign(text)
    mantissa, exponent, digits, in_fraction = 0, 0, 0, False
    while at_digit(text) or (peek(text) == POINT and not in_fraction):
        if peek(text) == POINT:
            in_fraction, digits = True, 0
        else:
            digits += 1
            if mantissa < FULL_MANTISSA:
                mantissa = mantissa * 10 + peek(text) - ZERO
            else:
                exponent += 1
            exponent -= in_fraction
        text.at += 1
    if digits == 0:
        text.failed = True
    if peek(text) == LOWER_E or peek(text) == UPPER_E:
        text.at += 1
        exponent += read_int(text)
    if -MAX_EXACT_POWER <= exponent <= 0:
        return sign * mantissa / float(POWERS_OF_TEN[-exponent])
    return sign * mantissa * math.pow(10.0, max(min(exponent, MAX_EXPONENT), -MAX_EXPONENT))


@kernel
def put_char(text: Text, char: int) -> None:
    """Append a character; set `failed` if the datagram is full."""
    if text.length < MAX_DATAGRAM_BYTES:
        text.chars[text.length] = char
        text.length += 1
    else:
        text.failed = True


@kernel
def put(text: Text, chars: Word) -> None:
    for index in range(len(chars)):
        put_char(text, chars[index])


@kernel
def _put_scaled(text: Text, scaled: int, places: int) -> None:
    """Append `scaled` with a point before its last `places` digits, and no zeros trailing that."""
    rest = np.uint64(abs(scaled))  # unsigned division is the quicker
    while places > 0 and rest % TEN == 0:
        rest, places = rest // TEN, places - 1
    digits = places + 1
    while digits <= MAX_EXACT_POWER and rest >= POWERS_OF_TEN[digits]:
        digits += 1
    start, chars = text.length, text.chars
    at = start + (scaled < 0) + digits + (places > 0)
    if at > MAX_DATAGRAM_BYTES:
        text.failed = True
        return
    text.length, chars[start] = at, MINUS
    for digit in range(digits):
        if digit == places and places > 0:
            at -= 1
            chars[at] = POINT
        at -= 1
        chars[at], rest = ZERO + int(rest % TEN), rest // TEN


@kernel
def put_int(text: Text, value: int) -> None:
    _put_scaled(text, value, 0)


@kernel
def put_decimal(text: Text, value: float, places: int) -> None:
    """Append `value` with at most `places` decimals, and no trailing zeros."""
    _put_scaled(text, math.floor(value * POWERS_OF_TEN[places] + 0.5), places)


@kernel
def put_number(text: Text, value: float) -> None:
    """Append `value` with six significant digits; it reads back as `six_digits(value)`."""
    put_decimal(text, value, decimal_places(value))
