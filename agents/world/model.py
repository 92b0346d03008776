"""A player's beliefs, each with its age in cycles.

Everything is in the team's own frame: we attack towards +x, whichever side we play on. Players
sit in slots: ours in 0..10 and theirs in 11..21, both in the order of their numbers.
"""

from enum import IntEnum
from typing import Annotated

from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.percept import Counts
from touchline.runtime.game.pitch import (
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_X,
    PLAYERS,
    TEAM_SIZE,
)
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Record

NOBODY = -1
NEVER = 1000  # the age of what was never seen, and the cycles to a ball that cannot be reached
HORIZON = 50  # cycles for which the ball is predicted
FORGOTTEN_AGE = 40  # a player unseen for longer could be anywhere
UNKNOWN_VARIANCE = 1e4  # m^2
SECTORS = 24
SECTOR_WIDTH = 360.0 / SECTORS
OURS, THEIRS = 1, -1
OUR_GOAL, THEIR_GOAL = complex(-HALF_LENGTH, 0.0), complex(HALF_LENGTH, 0.0)


class Possession(IntEnum):
    LOOSE = 0
    OURS = 1
    THEIRS = 2


class Ability(Record):
    """What follows from a player's type, in the form that predictions need."""

    kickable: float  # m between centres
    catchable: float  # m within which a catch cannot fail
    push: float  # acceleration of a full dash
    top_speed: float
    pace: float  # cycles per metre at top speed
    decay: float
    coast: float  # distance drifted per unit of speed
    side_rate: float
    back_rate: float


class Tracked(Record):
    pos: Vec
    vel: Vec
    heading: Vec  # the body's direction as a unit vector; zero if unknown
    age: int = NEVER
    missing: bool  # we have looked at `pos` since, and he was not there
    goalie: bool
    frozen: int  # cycles for which he still lies on the ground
    sent_off: bool
    ability: Ability


class Ball(Record):
    pos: Vec
    vel: Vec
    pos_variance: float = UNKNOWN_VARIANCE  # m^2, per axis
    vel_variance: float = 1.0
    age: int = NEVER  # since it was seen or heard of
    vel_age: int = NEVER
    seen_pos: Vec
    seen_age: int = NEVER
    missing: bool
    within_reach_of: int = NOBODY  # another player who may be kicking it now
    last_touch: int  # OURS, THEIRS or 0


class Self(Record):
    """What a player knows of himself beyond his slot in `World.players`."""

    slot: int
    type_id: int
    pos_variance: float = UNKNOWN_VARIANCE  # m^2, per axis
    body: float
    neck: float
    view_width: int = 2
    sight_age: int = NEVER
    stamina: float
    effort: float = 1.0
    capacity: float
    counts: Counts
    attending: int = NOBODY
    ball_dist: float
    ball_bearing: float  # from the body
    kickable: bool
    kick_rate: float  # ball acceleration per unit of power, now
    barred: bool  # a touch now would be offside or a free-kick fault


class Game(Record):
    side: int  # pitch.LEFT or pitch.RIGHT
    frame: int  # 1 if our frame is the world's, -1 if it is turned by 180 degrees
    time: int
    tick: int  # counts stopped cycles too
    mode: int
    mode_team: int  # OURS, THEIRS or 0
    mode_tick: int
    our_goals: int
    their_goals: int
    ball_held: bool  # by the goalie of `mode_team`
    shoot_out_goal: int  # the side whose goal the shoot-out uses
    our_penalties: int


class Race(Record):
    """The intercept table: who can play the ball first, and in how many cycles."""

    path: Annotated[Array[Vec], HORIZON + 1]
    mine: int
    mate: int
    mate_cycles: int
    opponent: int
    opponent_cycles: int
    point: Vec  # where the ball will next be played, by anybody


class CalledPass(Record):
    """The last pass that a teammate announced, or that we played."""

    receiver: int = NOBODY
    target: Vec
    tick: int = -NEVER


class World(Record):
    game: Game
    me: Self
    ball: Ball
    players: Annotated[Array[Tracked], PLAYERS]
    race: Race
    called_pass: CalledPass
    possession: int
    possession_evidence: float  # -1 surely theirs to 1 surely ours
    their_goalie: int = TEAM_SIZE
    half_width: float = HALF_WIDTH  # m: a drill may draw its own touch lines
    offside_x: float  # the line that our attackers must not cross
    homes: Annotated[Array[Vec], TEAM_SIZE]
    sector_ticks: Annotated[Array[int], SECTORS]  # when each direction was last in view
    travel: Annotated[Array[float], HORIZON + 1]  # the ball's distance per unit of first speed
    rules: Rules


@kernel
def on_pitch(point: Vec, margin: float) -> bool:
    return abs(point.real) < HALF_LENGTH - margin and abs(point.imag) < HALF_WIDTH - margin


@kernel
def within_lines(world: World, point: Vec, margin: float) -> bool:
    """Whether the ball holder may take the ball to `point`."""
    return on_pitch(point, margin) and abs(point.imag) < world.half_width - margin


@kernel
def in_our_box(point: Vec, margin: float) -> bool:
    """Pass `-point` to ask about theirs."""
    return (
        point.real < -PENALTY_AREA_X - margin and abs(point.imag) < PENALTY_AREA_HALF_WIDTH - margin
    )
