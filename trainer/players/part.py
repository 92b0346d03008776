"""A player's part in a drill. His mind is the same as in a match."""

from enum import IntEnum

from touchline.agents.drills.picture import Picture
from touchline.runtime.game.chance import Chance
from touchline.runtime.jit.records import Record


class Guide(IntEnum):
    GIVEN = 0  # a policy or an environment's user chooses each move
    MATCH = 1  # the match player
    DRIBBLER = 2
    SWERVER = 3


class Habits(Record):
    """A scripted attacker's, in this episode. The dribbler has only a `side`."""

    side: float  # that he favours; -1 to 1
    swerve_from: float
    swerve_angle: float
    run: float
    turn_back_at: float
    shot_chance: float


class Order(Record):
    """A `Move`, and for raw actions the head's commands as well."""

    do: int
    power: float
    angle: float
    neck: float  # degrees to turn it by
    view_width: int


class Part(Record):
    index: int  # in a picture's row of players
    defends: bool
    guide: int
    raw: bool  # no reflex acts for him, and he moves his own head
    senses: bool  # he gets percepts; else only the true picture, which is far quicker
    knows_truth: bool
    races: bool  # he needs the intercept table
    mode: int  # the play mode in which the drill is played
    refereed: bool
    chance: Chance
    habits: Habits
    dribble_until: int  # tick
    belief: Picture
