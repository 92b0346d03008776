"""What a drill is: start, outcomes, observation, actions and reward."""

from collections.abc import Callable, Sequence
from enum import IntEnum

import attrs

from touchline.agents.drills.picture import Picture
from touchline.agents.skills.moves import Do, Move
from touchline.runtime.errors import UserError
from touchline.runtime.game.chance import Chance
from touchline.runtime.game.pitch import HALF_WIDTH, TEAM_SIZE
from touchline.runtime.jit.records import Array, Single, new_array


class Outcome(IntEnum):
    """For the defenders. Only a timeout cuts an episode short; the others end it."""

    PLAYING = 0
    SUCCESS = 1
    FAILURE = 2
    TIMEOUT = 3
    SIDE = 4
    WRONG = 5
    OUT = 6


USUAL_OUTCOMES = (Outcome.SUCCESS, Outcome.FAILURE, Outcome.TIMEOUT)
SKILLS = (
    *(Move(do) for do in (Do.PLAY, Do.STAND, *(do for do in Do if Do.FACE_BALL <= do < Do.PLAY))),
    *(Move(Do.RUN, 100.0, float(angle)) for angle in range(-135, 181, 45)),
)
"""Skill-level actions that suit any player in any drill."""


@attrs.frozen(kw_only=True)
class Drill:
    """A task for the last defender. The four functions see everything in the defenders' frame.

    `start` places the ball and the players in an empty picture. `outcome` and `reward` judge the
    true picture after each cycle. `observe` fills an array with what the player of that index
    makes of his own picture: `features` numbers, or else the number of one of `states` states.
    """

    name: str
    start: Callable[[Picture, Chance], None]
    outcome: Callable[[Picture], Outcome]
    reward: Callable[[Picture, Outcome], float]
    observe: Callable[[Picture, int, Array[Single]], None]
    actions: Sequence[Move] = SKILLS
    features: int = 1
    states: int = 0
    outcomes: tuple[Outcome, ...] = USUAL_OUTCOMES
    max_cycles: int = 300  # then it is a timeout
    attackers: int = 1
    defenders: int = 1  # without the keeper
    keeper: bool = False
    half_width: float = HALF_WIDTH  # m: our attackers keep the ball within this of the x axis
    shoot_out: bool = False  # played in that mode, not in play_on
    refereed: bool = False  # a whole match, from kick-off
    compiled: bool = False  # Numba can compile the four functions

    def __attrs_post_init__(self) -> None:
        if not 0 <= self.attackers <= TEAM_SIZE:
            raise UserError(f"drill {self.name}: there can be 0 to {TEAM_SIZE} attackers")
        if not (0 <= self.defenders < TEAM_SIZE and self.defenders + self.keeper > 0):
            raise UserError(f"drill {self.name}: it needs a keeper or 1 to 10 defenders")
        if not (self.actions and all(isinstance(move, Move) for move in self.actions)):
            raise UserError(f"drill {self.name}: its actions must be one or more Moves")
        if self.features < 1 or self.max_cycles < 1 or (self.states and self.features != 1):
            raise UserError(f"drill {self.name}: it needs cycles, and either features or states")

    @property
    def defender_unums(self) -> list[int]:
        return [*range(1 if self.keeper else 2, 2 + self.defenders)]

    @property
    def attacker_unums(self) -> list[int]:
        return [*range(TEAM_SIZE, TEAM_SIZE - self.attackers, -1)]

    @property
    def players(self) -> int:
        return self.keeper + self.defenders + self.attackers

    @property
    def learner(self) -> int:
        """His index among all the players."""
        return self.keeper + self.defenders - 1

    def empty_picture(self) -> Picture:
        picture = new_array(Picture)[0]
        picture.defender_count, picture.attacker_count = self.learner + 1, self.attackers
        teams = (picture.defenders, self.defender_unums), (picture.attackers, self.attacker_unums)
        for figures, unums in teams:
            for shown, unum in zip(figures, unums):
                shown.unum, shown.goalie = unum, unum == 1
        return picture
