"""Play modes and the referee's other words. Each is a kind here, with its side kept apart."""

from enum import IntEnum

from touchline.runtime.jit.decorators import kernel


class Call(IntEnum):
    """What the referee can say: its name in lower case, then `_l` or `_r` if it has a side.

    On a restart the side is the taker; on an offence it is the offender.
    """

    BEFORE_KICK_OFF = 0
    TIME_OVER = 1
    PLAY_ON = 2
    KICK_OFF = 3
    KICK_IN = 4
    FREE_KICK = 5
    CORNER_KICK = 6
    GOAL_KICK = 7
    GOAL = 8  # goal_l_N carries that team's total
    DROP_BALL = 9
    OFFSIDE = 10
    PENALTY_KICK = 11
    FIRST_HALF_OVER = 12
    PAUSE = 13
    HUMAN_JUDGE = 14
    FOUL_CHARGE = 15
    FOUL_PUSH = 16
    FOUL_MULTIPLE_ATTACK = 17
    FOUL_BALLOUT = 18
    BACK_PASS = 19
    FREE_KICK_FAULT = 20
    CATCH_FAULT = 21
    INDIRECT_FREE_KICK = 22
    PENALTY_SETUP = 23
    PENALTY_READY = 24
    PENALTY_TAKEN = 25
    PENALTY_MISS = 26
    PENALTY_SCORE = 27
    ILLEGAL_DEFENSE = 28
    # The rest are announced, but are not play modes.
    HALF_TIME = 29
    TIME_EXTENDED = 30
    TIME_UP = 31
    TIME_UP_WITHOUT_A_TEAM = 32
    GOALIE_CATCH_BALL = 33
    YELLOW_CARD = 34  # yellow_card_l_N carries the player's number
    RED_CARD = 35
    FOUL = 36
    PENALTY_ONFIELD = 37
    PENALTY_FOUL = 38
    PENALTY_WINNER = 39
    PENALTY_DRAW = 40


CALLS_WITHOUT_SIDE = frozenset(
    {
        Call.BEFORE_KICK_OFF,
        Call.TIME_OVER,
        Call.PLAY_ON,
        Call.DROP_BALL,
        Call.FIRST_HALF_OVER,
        Call.PAUSE,
        Call.HUMAN_JUDGE,
        Call.HALF_TIME,
        Call.TIME_EXTENDED,
        Call.TIME_UP,
        Call.TIME_UP_WITHOUT_A_TEAM,
        Call.PENALTY_DRAW,
    }
)


@kernel
def is_play_mode(call: int) -> bool:
    return call < Call.HALF_TIME


@kernel
def is_shoot_out(mode: int) -> bool:
    return Call.PENALTY_SETUP <= mode <= Call.PENALTY_SCORE


@kernel
def is_offence(mode: int) -> bool:
    """The clock stands in these modes; a free kick for the other side follows."""
    return (
        mode == Call.OFFSIDE
        or mode == Call.ILLEGAL_DEFENSE
        or Call.FOUL_CHARGE <= mode <= Call.CATCH_FAULT
    )
