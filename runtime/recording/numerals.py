"""Numbers as the protocol prints them, and as the codes that a recording stores."""

import numpy as np

from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte

MINUS, POINT, ZERO, NINE = b"-.09"
MAX_DIGITS = 15
POWERS = 10 ** np.arange(MAX_DIGITS + 1)
CODE_BITS = 56


@kernel
def scan_number(text: bytes, start: int) -> tuple[int, int, int]:
    """The digits, decimals and end of a number that would print back the same; else `start`."""
    size = min(len(text), start + MAX_DIGITS)
    at = first = start + (text[start] == MINUS)
    digits, point = 0, -1
    while at < size:
        char = int(text[at])
        if ZERO <= char <= NINE:
            digits = digits * 10 + char - ZERO
        elif char == POINT and point < 0:
            point = at
        else:
            break
        at += 1
    whole, last = (at if point < 0 else point) - first, text[at - 1]
    padded = (whole > 1) & (text[min(first, at - 1)] == ZERO) | (point >= 0) & (last <= ZERO)
    return digits, 0 if point < 0 else at - point - 1, start if padded | (whole == 0) else at


@kernel
def print_number(text: bytearray, out: int, value: int, decimals: int) -> int:
    """Returns the new end of `text`, leaving out what does not fit. `~n` stands for `-n`."""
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


@kernel
def put_code(streams: Array[Byte], ends: Array[int], stream: int, code: int) -> None:
    """Append `code`, which is not negative, with seven bits to a byte."""
    at = ends[stream]
    while code > 127:
        streams[at] = code & 127 | 128
        code, at = code >> 7, at + 1
    streams[at] = code
    ends[stream] = at + 1


@kernel
def take_code(streams: bytes, starts: Array[int], stream: int) -> int:
    """The next code of `stream`, or 0 past the end."""
    code = shift = 0
    at, byte = starts[stream], 128
    while (byte > 127) & (at < len(streams)) & (shift < CODE_BITS):
        byte = int(streams[at])
        code, shift, at = code | (byte & 127) << shift, shift + 7, at + 1
    starts[stream] = at
    return code
