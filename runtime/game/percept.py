"""What a client is told, as records holding exactly the numbers that the text carries.

The arena fills these records and writes its messages from them; a client reads messages back into
them; the fast loop hands them over as they are. So every way of running feeds a brain the same.

A client takes in news until it decides, then calls `forget`. Directions are in degrees.
"""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np

from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.pitch import LANDMARKS, PLAYERS
from touchline.runtime.jit.decorators import inlined, kernel
from touchline.runtime.jit.records import Array, Byte, Record

MAX_SPEECH_BYTES = 128
MAX_CALLS = 16
MAX_SPEECHES = 8
MAX_LINES = 4
MAX_TYPE_CHANGES = 2 * PLAYERS
UNKNOWN = -1
# Landmarks felt close behind the player, `(F)` and `(G)`, have no name.
NEAR_FLAG, NEAR_GOAL = -1, -2


class ViewWidth(IntEnum):
    """Under synchronous see the value is both the period in cycles and the width in 60 degrees."""

    NARROW = 1
    NORMAL = 2
    WIDE = 3


class Team(IntEnum):
    """A team as a client sees it."""

    UNKNOWN = 0
    OUR = 1
    OPP = 2


class Card(IntEnum):
    NONE = 0
    YELLOW = 1
    RED = 2


class Speaker(IntEnum):
    SELF = 0
    TEAMMATE = 1
    OPPONENT = 2
    OUR_COACH = 3
    OPP_COACH = 4
    TRAINER = 5


class Counts(Record):
    """How many commands of each kind the server has carried out."""

    kick: int
    dash: int
    turn: int
    say: int
    turn_neck: int
    catch: int
    move: int
    change_view: int
    change_focus: int
    pointto: int
    attentionto: int
    tackle: int


class Body(Record):
    """A `sense_body` message."""

    time: int
    view_width: int
    low_quality: bool
    stamina: float
    effort: float
    capacity: float
    speed: float
    speed_dir: float  # from the face
    neck: float  # from the body
    counts: Counts
    arm_movable: int  # cycles until it may move
    arm_expires: int
    arm_dist: float
    arm_dir: float
    attention_side: int  # NEUTRAL for nobody
    attention_unum: int
    tackle_expires: int
    hit_ball: bool
    hit_player: bool
    hit_post: bool
    foul_charged: int  # cycles still to lie on the ground
    card: int
    focus_dist: float
    focus_dir: float


class SeenMark(Record):
    """A flag, goal or line. `which` indexes the names in `pitch`."""

    which: int
    dist: float
    dir: float
    has_change: bool
    dist_change: float
    dir_change: float


class SeenBall(Record):
    in_view: bool  # false for `(B)`, felt close behind
    dist: float
    dir: float
    has_change: bool
    dist_change: float
    dir_change: float


class SeenPlayer(Record):
    in_view: bool  # false for `(P)`, felt close behind
    team: int
    unum: int  # 0 when too far to read
    goalie: bool
    dist: float
    dir: float
    has_change: bool  # with it come `body_dir` and `face_dir`
    dist_change: float
    dir_change: float
    body_dir: float
    face_dir: float
    pointing: bool
    point_dir: float
    tackling: bool
    kicking: bool


class Sight(Record):
    """A `see` message, in the order sent. Directions are from the face."""

    time: int
    mark_count: int
    marks: Annotated[Array[SeenMark], LANDMARKS]
    has_ball: bool
    ball: SeenBall
    player_count: int
    players: Annotated[Array[SeenPlayer], PLAYERS]
    line_count: int
    lines: Annotated[Array[SeenMark], MAX_LINES]


class HeardCall(Record):
    """A word from the referee."""

    time: int
    call: int
    side: int
    number: int  # a team's goals, or the carded player; else 0


class Speech(Record):
    """Words as sent, without their quotes. Of a coach's message, its freeform text."""

    speaker: int
    unum: int  # a teammate's
    dir: float  # from the body
    length: int
    text: Annotated[Array[Byte], MAX_SPEECH_BYTES]


class TypeChange(Record):
    """A `change_player_type` message."""

    team: int
    unum: int
    type_id: int  # UNKNOWN for an opponent


class PlayerSnapshot(Record):
    """One player of a `Snapshot`. The fields from `type_id` on come only in `fullstate`."""

    present: bool
    goalie: bool
    pos: Vec
    vel: Vec
    body: float
    neck: float
    pointing: bool
    point_dir: float
    kicking: bool
    tackling: bool
    fouled: bool
    card: int
    type_id: int
    stamina: float
    effort: float
    recovery: float
    capacity: float


class Snapshot(Record):
    """A `see_global` or `fullstate` message: the world frame, left 1 to 11, then right 1 to 11."""

    time: int
    ball_pos: Vec
    ball_vel: Vec
    players: Annotated[Array[PlayerSnapshot], PLAYERS]


class Percept(Record):
    """The news since the client last decided. Lists keep their oldest items when full."""

    has_body: bool
    body: Body
    has_sight: bool
    sight: Sight
    has_snapshot: bool
    snapshot: Snapshot
    call_count: int
    calls: Annotated[Array[HeardCall], MAX_CALLS]
    speech_count: int
    speeches: Annotated[Array[Speech], MAX_SPEECHES]
    change_count: int
    changes: Annotated[Array[TypeChange], MAX_TYPE_CHANGES]


@kernel
def forget(percept: Percept) -> None:
    """Empty `percept`. What lies beyond a count or behind a false flag means nothing."""
    percept.has_body = False
    percept.has_sight = False
    percept.has_snapshot = False
    percept.call_count = 0
    percept.speech_count = 0
    percept.change_count = 0


# Up to here powers of ten are exact, so dividing by one rounds as reading the decimal text does.
POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])
SIGNIFICANT_DIGITS = 6


@inlined
def decimal_places(value: float) -> int:
    """How many digits after the point the server's six significant ones leave for `value`."""
    places = 0
    while places < 22 and abs(value) * POWERS_OF_TEN[places] < 10.0 ** (SIGNIFICANT_DIGITS - 1):
        places += 1
    return places


@kernel
def rounded(value: float, places: int) -> float:
    """`value` as it reads back from text with `places` decimals. Never a negative zero."""
    scale = float(POWERS_OF_TEN[places])
    return math.floor(value * scale + 0.5) / scale


@inlined
def six_digits(value: float) -> float:
    """`value` as it reads back from the server's text."""
    return rounded(value, decimal_places(value)) if value != 0.0 else 0.0
