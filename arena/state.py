"""All that the arena knows, as one record: a copy of it is a complete saved match.

Everything is in the world frame. Body, neck and focus angles are in radians (see `angles`).
"""

from typing import Annotated

from touchline.runtime.game.chance import Chance
from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.orders import Orders
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES, Rules
from touchline.runtime.game.percept import (
    MAX_CALLS,
    MAX_SPEECH_BYTES,
    MAX_TYPE_CHANGES,
    Counts,
    HeardCall,
    ViewWidth,
)
from touchline.runtime.game.pitch import LEFT, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte, Record

# Seats: left players 1 to 11, right players 1 to 11, then the left and the right coach.
LEFT_COACH, RIGHT_COACH = PLAYERS, PLAYERS + 1
SEATS = PLAYERS + 2
NOBODY = -1
LONG_AGO = -(10**9)
ALL_PLAYERS = (1 << PLAYERS) - 1  # sets of players are bit masks over their seats
LEFT_PLAYERS = (1 << TEAM_SIZE) - 1
MAX_COACH_MESSAGES = 16
DISTANCE_LEVELS = 512
FOCUS_VERSION = 18  # from this protocol on: a focus point, synchronous see, team names at any range

# What befell a player in this cycle, as the bits of a game log's state field.
KICKED, KICK_MISSED = 0x2, 0x4
CAUGHT, CATCH_MISSED = 0x10, 0x20
HIT_BALL, HIT_PLAYER, HIT_POST = 0x440, 0x800, 0x10000
TACKLED, TACKLE_MISSED = 0x1000, 0x2000
PASSED_BACK, KICKED_TWICE = 0x4000, 0x8000
FOULED, DEFENDED_ILLEGALLY = 0x20000, 0x100000


class Ball(Record):
    pos: Vec
    vel: Vec
    accel: Vec
    radius: float
    contacts: int  # in this pass of the collision solver
    contact_sum: Vec  # of the places where those contacts would put it
    collided: bool


class Leg(Record):
    used: bool
    dashing: bool
    power: float
    angle: float  # degrees from the body


class Player(Record):
    present: bool
    side: int
    pos: Vec
    vel: Vec
    accel: Vec
    radius: float
    contacts: int
    contact_sum: Vec
    collided: bool
    body: float
    neck: float
    next_body: float  # turns show only after the step
    next_neck: float
    events: int

    unum: int
    version: int
    goalie: bool
    type_id: int
    type_chosen: bool
    card: int
    stamina: float
    effort: float
    recovery: float
    capacity: float

    busy: bool  # this cycle's body command is spent, or he lies on the ground
    neck_busy: bool
    left_leg: Leg
    right_leg: Leg
    counts: Counts
    tackle_cycles: int
    foul_cycles: int
    # The values of `Arena.steps` when he last did these things.
    kicked_at: int = LONG_AGO
    dashed_at: int = LONG_AGO
    caught_at: int = LONG_AGO
    pointed_at: int = LONG_AGO
    arm_target: Vec
    moves_since_catch: int
    moved_offside: bool  # these two are owed a complaint
    moved_too_often: bool
    marked_y: float  # where he stood when he was marked offside

    senses: Chance  # his own stream, so that looking disturbs nobody else's draws
    opening_senses: Chance  # where that stream starts afresh when the clock first runs
    view_width: int = ViewWidth.NORMAL
    low_quality: bool
    synch_see: bool
    gaussian_see: bool
    ticks_unseen: int
    focus_dist: float
    focus_dir: float
    attention: int = NOBODY
    audible: int  # the players who spoke within earshot and are still unheard
    hears_words: int = ALL_PLAYERS
    hears_voices: int  # those of whom he wants to know even when their words are lost
    hear_capacity: Annotated[Array[int], 2]  # by the speaker's team
    clang_min: int
    clang_max: int


class Words(Record):
    time: int
    length: int
    text: Annotated[Array[Byte], MAX_SPEECH_BYTES]


class Squad(Record):
    """A team. Its coach's messages wait in a ring, indexed by their running count."""

    joined: int
    goals: int
    substitutions: int
    type_uses: Annotated[Array[int], MAX_PLAYER_TYPES]
    messages: Annotated[Array[Words], MAX_COACH_MESSAGES]
    messages_said: int
    messages_due: int  # those from `messages_heard` up to here go out in this cycle
    messages_heard: int
    crowded_cycles: int  # of illegal defense
    penalties_taken: int
    penalties_scored: int


class Substitution(Record):
    seat: int
    type_id: int


class News(Record):
    """What has been announced in this cycle."""

    call_count: int
    calls: Annotated[Array[HeardCall], MAX_CALLS]
    change_count: int
    changes: Annotated[Array[Substitution], MAX_TYPE_CHANGES]
    speakers: int
    speeches: Annotated[Array[Words], PLAYERS]


class Offside(Record):
    marked: int  # the players who may not touch the ball
    line: float
    spot: Vec  # of the last offence
    touched_at: int = LONG_AGO
    kicker_side: int


class ShootOut(Record):
    begun: bool
    decided: bool
    goal_side: int  # the side whose own goal is shot at
    taking_side: int
    taker: int = NOBODY
    have_shot: int  # the players who must wait until all their team-mates have shot
    winner: int


class Referee(Record):
    """The referee's memory. Fields that name a player hold his seat, or NOBODY."""

    on_duty: bool
    halves_played: int
    waited: int  # cycles in the present play mode
    restart_side: int = LEFT
    clearing: bool  # the players of `cleared_side` are still to be sent away from the ball
    cleared_side: int
    ball_was: Vec
    stuck_at: Vec
    stuck_cycles: int
    play_on_since: int
    taker: int = NOBODY  # of the last restart, until somebody else plays the ball
    taker_dashes: int
    indirect: bool
    indirect_taker: int = NOBODY
    toucher: int = NOBODY
    touch_time: int
    touch_force: float
    touching_players: int  # in this cycle
    passer: int = NOBODY
    earlier_passer: int = NOBODY
    pass_time: int
    possession: int  # the side that kicked last
    possession_time: int = LONG_AGO
    kick_off_waited: int
    connect_waited: int
    offside: Offside
    shoot_out: ShootOut


class Scale(Record):
    """The logarithmic scale on which distances are seen: `levels[k]` is exp(k * step)."""

    step: float
    levels: Annotated[Array[float], DISTANCE_LEVELS]


class Arena(Record):
    rules: Rules
    half_cycles: int
    extra_half_cycles: int
    mover_scale: Scale
    landmark_scale: Scale

    chance: Chance
    digest: int
    steps: int
    time: int
    stopped: int  # cycles since the clock last moved
    mode: int
    mode_side: int
    ball: Ball
    holder: int = NOBODY  # the goalie with the ball in his hands
    players: Annotated[Array[Player], PLAYERS]
    roster_size: int = PLAYERS
    roster: Annotated[Array[int], PLAYERS]  # the seats that can be taken; a drill needs few
    squads: Annotated[Array[Squad], 2]
    referee: Referee
    news: News
    news_is_old: bool

    orders: Annotated[Array[Orders], SEATS]
    turn_order: Annotated[Array[int], PLAYERS]  # the seats, as their orders last ran
    jostled: bool  # something has moved since collisions were last resolved
    kick_force: float  # of the kick or tackle being judged
    in_sight: Annotated[Array[int], 64]  # scratch space for vision


@kernel
def team_of(side: int) -> int:
    """The index of a side in `Arena.squads`."""
    return 0 if side == LEFT else 1


@kernel
def roster_of(arena: Arena) -> Array[int]:
    return arena.roster[: arena.roster_size]


@kernel
def players_of(side: int) -> int:
    return LEFT_PLAYERS if side == LEFT else ALL_PLAYERS - LEFT_PLAYERS


@kernel
def includes(players: int, seat: int) -> bool:
    return (players >> seat) & 1 == 1


@kernel
def normal_cycles(arena: Arena) -> int:
    return arena.half_cycles * arena.rules.server.nr_normal_halfs


@kernel
def all_cycles(arena: Arena) -> int:
    """Normal and extra time together."""
    return normal_cycles(arena) + arena.extra_half_cycles * arena.rules.server.nr_extra_halfs
