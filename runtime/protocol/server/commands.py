"""Compiled reading of the commands that players send every cycle.

It stops at anything else: a rare command, which the server reads in Python, or a syntax error.
"""

import string

import numpy as np

from touchline.runtime.game.geometry import clamp
from touchline.runtime.game.orders import MAX_ARGUMENT, MAX_COMMANDS, Orders, Verb
from touchline.runtime.game.percept import Team, ViewWidth
from touchline.runtime.game.pitch import LEFT
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.text import (
    CLOSE,
    END,
    OPEN,
    QUOTE,
    Text,
    accept_char,
    at_number,
    expect_char,
    peek,
    read_int,
    read_number,
    skip_spaces,
)

SPEECH_LETTERS = string.ascii_letters + string.digits + " ().+-*/?<>_"
IN_SPEECH = np.array([chr(code) in SPEECH_LETTERS for code in range(256)])
_NAME_LETTERS = string.ascii_letters + string.digits + "-_"
IN_NAME = np.array([chr(code) in _NAME_LETTERS for code in range(256)])
KEY_BASE, KEY_MASK = 127, 2**55 - 1
NO_VERB = -1


def _key(name: str) -> int:
    key = 0
    for letter in name.encode():
        key = (key * KEY_BASE + letter) & KEY_MASK
    return key


def _table(meanings: dict[str, int]) -> np.ndarray[tuple[int, int], np.dtype[np.int64]]:
    return np.array([(_key(name), meaning) for name, meaning in meanings.items()])


DONE, OFF = _key("done"), _key("off")
_PLAIN = (Verb.DASH, Verb.TURN, Verb.TURN_NECK, Verb.KICK, Verb.TACKLE, Verb.CATCH, Verb.MOVE)
VERBS = _table(
    {verb.name.lower(): verb for verb in (*_PLAIN, Verb.CHANGE_VIEW, Verb.CHANGE_FOCUS, Verb.SAY)}
    | {"attentionto": Verb.ATTENTION_TO, "pointto": Verb.POINT_TO}
)
LEGS = _table(
    dict.fromkeys(("l", "left"), Verb.DASH_LEFT) | dict.fromkeys(("r", "right"), Verb.DASH_RIGHT)
)
WIDTHS = _table({width.name.lower(): width for width in ViewWidth})
IS_LOW = _table({"high": False, "low": True})
SWITCHES = _table({"off": False, "false": False, "on": True, "true": True})
_OUR, _OPP = Team.OUR.value, Team.OPP.value
TEAMS_FROM_LEFT = _table(
    {"our": _OUR, "opp": _OPP, "l": _OUR, "left": _OUR, "r": _OPP, "right": _OPP}
)
TEAMS_FROM_RIGHT = _table(
    {"our": _OUR, "opp": _OPP, "l": _OPP, "left": _OPP, "r": _OUR, "right": _OUR}
)

Table = np.ndarray[tuple[int, int], np.dtype[np.int64]]


@kernel
def _read_key(text: Text) -> int:
    """The next word as a number; 0 if there is none."""
    skip_spaces(text)
    key = 0
    while IN_NAME[peek(text)]:
        key = (key * KEY_BASE + peek(text)) & KEY_MASK
        text.at += 1
    return key


@kernel
def _meaning(text: Text, table: Table, key: int) -> int:
    for row in range(len(table)):
        if table[row, 0] == key:
            return int(table[row, 1])
    text.failed = True
    return NO_VERB


@kernel
def _read_argument(text: Text) -> float:
    value = read_number(text)
    text.failed |= IN_NAME[peek(text)]
    return clamp(value, -MAX_ARGUMENT, MAX_ARGUMENT)


@kernel
def _read_option(text: Text, table: Table) -> float:
    """A last word that may be left out, and is then 0."""
    key = _read_key(text)
    return float(_meaning(text, table, key)) if key != 0 else 0.0


@kernel
def append(orders: Orders, verb: int, first: float, second: float) -> None:
    """As `order`, but keeping every digit that the client sent."""
    if orders.count < MAX_COMMANDS:
        command = orders.commands[orders.count]
        command.verb, command.first, command.second = verb, first, second
        orders.count += 1


@kernel
def _read_legs(text: Text, orders: Orders) -> None:
    earlier = NO_VERB
    while accept_char(text, OPEN) and not text.failed:
        leg = _meaning(text, LEGS, _read_key(text))
        append(orders, leg, _read_argument(text), _read_argument(text))
        expect_char(text, CLOSE)
        text.failed |= leg == earlier
        earlier = leg


@kernel
def _read_say(text: Text, orders: Orders, max_speech: int) -> None:
    expect_char(text, QUOTE)
    start = text.at
    while IN_SPEECH[peek(text)]:
        text.at += 1
    length = text.at - start
    text.failed |= length == 0 or peek(text) != QUOTE
    expect_char(text, QUOTE)
    skip_spaces(text)
    if length <= max_speech and peek(text) == CLOSE and not text.failed:
        orders.speech_length = length
        for index in range(length):
            orders.speech[index] = text.chars[start + index]
        append(orders, Verb.SAY.value, 0.0, 0.0)


@kernel
def _read_arguments(text: Text, orders: Orders, verb: int, side: int) -> None:
    first = second = 0.0
    if verb == Verb.CHANGE_VIEW:
        first, second = float(_meaning(text, WIDTHS, _read_key(text))), _read_option(text, IS_LOW)
    elif verb == Verb.ATTENTION_TO:
        key = _read_key(text)
        if key != OFF:
            first = float(
                _meaning(text, TEAMS_FROM_LEFT if side == LEFT else TEAMS_FROM_RIGHT, key)
            )
            second = clamp(float(read_int(text)), -MAX_ARGUMENT, MAX_ARGUMENT)
    elif verb == Verb.POINT_TO and not at_number(text):
        verb = Verb.POINT_OFF.value
        text.failed |= _read_key(text) != OFF
    else:
        first = _read_argument(text)
        lone = verb == Verb.TURN or verb == Verb.TURN_NECK or verb == Verb.CATCH
        if verb == Verb.TACKLE:
            second = _read_option(text, SWITCHES)
        elif not lone and (verb != Verb.DASH or at_number(text)):
            second = _read_argument(text)
    append(orders, verb, first, second)


@kernel
def read_commands(text: Text, orders: Orders, side: int, max_speech: int) -> bool:
    """Append commands to `orders`, and return whether `(done)` was among them.

    If `text.failed` is set afterwards, `text.at` is where the first unread command starts.
    """
    done = False
    skip_spaces(text)
    while peek(text) != END and not text.failed:
        start, count = text.at, orders.count
        expect_char(text, OPEN)
        key = _read_key(text)
        if key != DONE:
            verb = _meaning(text, VERBS, key)
            if verb == Verb.SAY:
                _read_say(text, orders, max_speech)
            elif verb == Verb.DASH and not at_number(text) and peek(text) == OPEN:
                _read_legs(text, orders)
            else:
                _read_arguments(text, orders, verb, side)
        expect_char(text, CLOSE)
        skip_spaces(text)
        if text.failed:
            text.at, orders.count = start, count
        else:
            done |= key == DONE
    return done
