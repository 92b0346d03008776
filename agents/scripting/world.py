"""The world as a user's function sees it: a copy of one player's beliefs, in plain values.

A point is a complex number: `.real` is x and `.imag` is y, in metres, and `abs(a - b)` is a
distance. We attack towards +x on either side. Angles are in degrees, from +x towards +y.
"""

import math
from typing import NamedTuple

from touchline.agents.mind import Task
from touchline.runtime.jit.decorators import kernel


class Player(NamedTuple):
    number: int  # an opponent's may be a guess
    pos: complex
    vel: complex  # m per cycle
    body: float  # the direction that he faces; NaN if unknown
    age: int  # cycles since he was seen or heard of
    goalie: bool


class Ball(NamedTuple):
    pos: complex
    vel: complex
    age: int


class Option(NamedTuple):
    """Something that the ball holder could do."""

    task: Task  # DRIBBLE, PASS, HOLD or SHOOT
    target: complex  # where it leaves the ball
    receiver: int  # the number of the player who has it then
    success: float  # the chance that it comes off
    score: float  # the built-in evaluator's, risk included
    group: int  # by which the brain knows it


class World(NamedTuple):
    cycle: int
    me: Player
    ball: Ball
    teammates: list[Player]  # those whose place is known, without `me`
    opponents: list[Player]
    home: complex  # my place in the formation
    stamina: float
    can_kick: bool
    we_have_ball: bool
    my_cycles: int  # until I can reach the ball; 1000 if a teammate is far quicker
    teammate_cycles: int  # until the quickest teammate can
    opponent_cycles: int
    offside_x: float
    shot_chance: float  # of a goal from `shoot()`; 0 without the ball
    tackle_chance: float  # that `tackle()` reaches the ball
    our_goals: int
    their_goals: int
    options: list[Option]  # empty without the ball


@kernel
def nearest(players: list[Player], point: complex) -> Player:
    """The one nearest to `point`. There must be one: early on, nobody may have been seen."""
    best = players[0]
    for player in players:
        if abs(player.pos - point) < abs(best.pos - point):
            best = player
    return best


@kernel
def space(players: list[Player], point: complex) -> float:
    """Metres from `point` to the nearest of `players`; infinite if there are none."""
    return abs(nearest(players, point).pos - point) if len(players) else math.inf
