"""The compiled entry that writes a player's `Orders` as one datagram."""

import string

import numpy as np

from touchline.runtime.game.orders import ARGUMENT_PLACES, MAX_ARGUMENT, MAX_COMMANDS, Orders, Verb
from touchline.runtime.game.percept import MAX_SPEECH_BYTES, Team, ViewWidth
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array
from touchline.runtime.protocol.text import END, Text, put, put_char, put_decimal, word

# `1` and `2` stand for the arguments, `I` and `J` for them as whole numbers, `$` for the speech.
FIRST, SECOND, WHOLE_FIRST, WHOLE_SECOND, SPEECH = b"12IJ$"
FORMS = {
    Verb.DASH: "(dash 1 2)",
    Verb.DASH_LEFT: "(dash (l 1 2))",
    Verb.DASH_RIGHT: "(dash (r 1 2))",
    Verb.TURN: "(turn 1)",
    Verb.KICK: "(kick 1 2)",
    Verb.TACKLE: "(tackle 1)",
    Verb.CATCH: "(catch 1)",
    Verb.MOVE: "(move 1 2)",
    Verb.TURN_NECK: "(turn_neck 1)",
    Verb.CHANGE_VIEW: "",
    Verb.CHANGE_FOCUS: "(change_focus 1 2)",
    Verb.SAY: '(say "$")',
    Verb.POINT_TO: "(pointto 1 2)",
    Verb.POINT_OFF: "(pointto off)",
    Verb.ATTENTION_TO: "(attentionto off)",
    Verb.CLANG: "(clang (ver I J))",
    Verb.CHANGE_PLAYER_TYPE: "",
}
VARIANTS = (
    "",
    "(dash (l 1 2) ",
    "(r 1 2))",
    "(tackle 1 on)",
    "(attentionto our J)",
    "(attentionto opp J)",
    *(f"(change_view {width.name.lower()}{low})" for low in ("", " low") for width in ViewWidth),
)
NOTHING, FIRST_LEG, SECOND_LEG, FOUL, HEED_OUR, HEED_OPP, VIEWS = range(len(Verb), len(Verb) + 7)
TEMPLATES = (
    np.array([*(FORMS[verb] for verb in Verb), *VARIANTS], "S32").view(np.uint8).reshape(-1, 32)
)
SAYABLE = np.isin(range(256), list(f"{string.ascii_letters}{string.digits} ().+-*/?<>_".encode()))
DONE = word("(done)")


@entry
def write_orders(orders_array: Array[Orders], texts: Array[Text], done: bool) -> int:
    """Write `orders_array[0]` into `texts[0]` and return the length.

    A command that the server could not parse is left out: it would void those after it.
    """
    orders, text = orders_array[0], texts[0]
    text.length = 0
    form = NOTHING
    for index in range(min(orders.count, MAX_COMMANDS)):
        command = orders.commands[index]
        form = SECOND_LEG if form == FIRST_LEG else _form_of(orders, index)
        for char in TEMPLATES[form]:
            if char == END:
                break
            if char == FIRST or char == SECOND:
                value = command.first if char == FIRST else command.second
                put_decimal(text, value, ARGUMENT_PLACES)
            elif char == WHOLE_FIRST or char == WHOLE_SECOND:
                put_decimal(text, abs(command.first if char == WHOLE_FIRST else command.second), 0)
            elif char == SPEECH:
                for letter in range(orders.speech_length):
                    put_char(text, orders.speech[letter])
            else:
                put_char(text, char)
    if done:
        put(text, DONE)
    if text.length > 0:
        put_char(text, END)
    return text.length


@kernel
def _is_sound(orders: Orders, index: int) -> bool:
    command = orders.commands[index]
    return abs(command.first) < MAX_ARGUMENT and abs(command.second) < MAX_ARGUMENT


@kernel
def _form_of(orders: Orders, index: int) -> int:
    """The row of `TEMPLATES` for a command."""
    command = orders.commands[index]
    verb, first, second = command.verb, command.first, command.second
    if not 0 <= verb < NOTHING or not _is_sound(orders, index):
        return NOTHING
    if verb == Verb.DASH_LEFT and index + 1 < min(orders.count, MAX_COMMANDS):
        if orders.commands[index + 1].verb == Verb.DASH_RIGHT and _is_sound(orders, index + 1):
            return FIRST_LEG
    elif verb == Verb.TACKLE and second != 0.0:
        return FOUL
    elif verb == Verb.CHANGE_VIEW and ViewWidth.NARROW <= int(first) <= ViewWidth.WIDE:
        return VIEWS + int(first) - 1 + (ViewWidth.WIDE.value if second != 0.0 else 0)
    elif verb == Verb.ATTENTION_TO and int(first) != Team.UNKNOWN and 1 <= second <= TEAM_SIZE:
        return HEED_OUR if int(first) == Team.OUR else HEED_OPP
    elif verb == Verb.SAY:
        if not 0 < orders.speech_length <= MAX_SPEECH_BYTES:
            return NOTHING
        for letter in range(orders.speech_length):
            if not SAYABLE[orders.speech[letter]]:
                return NOTHING
    return verb
