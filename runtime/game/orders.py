"""What a client asks of the server in one cycle, as records."""

from enum import IntEnum
from typing import Annotated

from touchline.runtime.game.percept import MAX_SPEECH_BYTES, rounded
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte, Record

MAX_COMMANDS = 16
# Arguments are rounded as they are ordered, so the text and the record hold the same number.
ARGUMENT_PLACES = 2
MAX_ARGUMENT = 1e6


class Verb(IntEnum):
    """A command, with the meaning of its `first` and `second` arguments."""

    DASH = 0  # power, direction
    DASH_LEFT = 1  # power, direction; with a DASH_RIGHT straight after it, one two-leg dash
    DASH_RIGHT = 2  # power, direction
    TURN = 3  # moment
    KICK = 4  # power, direction
    TACKLE = 5  # direction, foul (0 or 1)
    CATCH = 6  # direction
    MOVE = 7  # x, y, in the team's own frame
    TURN_NECK = 8  # moment
    CHANGE_VIEW = 9  # ViewWidth, low quality (0 or 1)
    CHANGE_FOCUS = 10  # change of distance, change of direction
    SAY = 11  # none: the text is in `Orders.speech`. A coach's goes out as a freeform message
    POINT_TO = 12  # distance, direction
    POINT_OFF = 13
    ATTENTION_TO = 14  # Team, unum; Team.UNKNOWN turns it off
    CLANG = 15  # lowest and highest version of the coach language understood
    CHANGE_PLAYER_TYPE = 16  # unum, type id; the coach's only


class Command(Record):
    verb: int
    first: float
    second: float


class Orders(Record):
    """Commands in the order in which they are to run."""

    count: int
    commands: Annotated[Array[Command], MAX_COMMANDS]
    speech_length: int
    speech: Annotated[Array[Byte], MAX_SPEECH_BYTES]


@kernel
def order(orders: Orders, verb: int, first: float, second: float) -> None:
    """Append a command, unless the list is full or an argument is NaN or absurdly large."""
    if orders.count < MAX_COMMANDS and abs(first) < MAX_ARGUMENT and abs(second) < MAX_ARGUMENT:
        command = orders.commands[orders.count]
        command.verb = verb
        command.first = rounded(first, ARGUMENT_PLACES)
        command.second = rounded(second, ARGUMENT_PLACES)
        orders.count += 1
