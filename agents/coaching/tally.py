"""What the coach counts as he watches: both teams' chances, and the shape that the opponents keep.

He counts alike on a server and in a fast match, so a real half can be set beside a trial.
"""

import math

from touchline.runtime.game.geometry import Vec, length
from touchline.runtime.game.percept import Snapshot
from touchline.runtime.game.pitch import HALF_LENGTH, LEFT, NEUTRAL, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Record

# An attack's chance of a goal, by its nearest kick. Fitted to the default team's matches.
BEST_CHANCE = 0.34
BEST_RANGE = 14.0  # m
CHANCE_DECAY = 6.5  # m for the chance to fall by a factor of e
WIDTH_PENALTY = 1.4  # a metre to the side counts as this many
# A quarter of the margin is real goals, so that it also sees finishing and goalkeeping.
GOAL_SHARE = 0.25
BALL_PULL = 0.6  # how far teams move along the pitch for each metre that the ball does
SHAPE_PERIOD = 4  # cycles between looks at the shape


class Shape(Record):
    """Sums over `looks`, in metres, for outfield players who attack towards +x."""

    looks: int
    depth: float  # their mean x, without the ball's pull
    line: float  # the rearmost one's x, likewise
    width: float  # between the outermost two


class Tally(Record):
    our_chances: float  # expected goals
    their_chances: float
    attacking: Shape  # the opponents', with the ball
    defending: Shape
    attacker: int  # the side that kicked last, while play is on
    attack_chance: float  # counted so far for its attack
    ball_was: Vec


def dense_margin(chances: tuple[float, float], goals: tuple[int, int]) -> float:
    """A goal difference with far less luck in it. Both pairs are for and against."""
    return GOAL_SHARE * (goals[0] - goals[1]) + (1.0 - GOAL_SHARE) * (chances[0] - chances[1])


def chances_of(tally: Tally) -> tuple[float, float]:
    return float(tally.our_chances), float(tally.their_chances)


def style_of(tally: Tally) -> tuple[float, ...]:
    """The opponents' mean shape with and without the ball. Empty until both have been seen."""
    shapes = tally.attacking, tally.defending
    if not all(shape.looks for shape in shapes):
        return ()
    return tuple(
        float(total / shape.looks)
        for shape in shapes
        for total in (shape.depth, shape.line, shape.width)
    )


@kernel
def _count_kick(tally: Tally, side: int, ours: bool) -> None:
    if side != tally.attacker:
        tally.attacker, tally.attack_chance = side, 0.0
    ball = tally.ball_was
    distance = length(complex(HALF_LENGTH - side * ball.real, WIDTH_PENALTY * ball.imag))
    chance = BEST_CHANCE * math.exp(min(BEST_RANGE - distance, 0.0) / CHANCE_DECAY)
    gain = max(chance - tally.attack_chance, 0.0)
    tally.attack_chance += gain
    if ours:
        tally.our_chances += gain
    else:
        tally.their_chances += gain


@kernel
def _count_shape(shape: Shape, snapshot: Snapshot, side: int) -> None:
    first, pull = 0 if side == LEFT else TEAM_SIZE, BALL_PULL * snapshot.ball_pos.real
    count, depth, line, top, bottom = 0, 0.0, math.inf, math.inf, -math.inf
    for seat in range(first, first + TEAM_SIZE):
        player = snapshot.players[seat]
        if player.present and not player.goalie:
            x, y = side * (player.pos.real - pull), player.pos.imag
            count, depth, line = count + 1, depth + x, min(line, x)
            top, bottom = min(top, y), max(bottom, y)
    if count > 0:
        shape.looks += 1
        shape.depth += depth / count
        shape.line += line
        shape.width += bottom - top


@kernel
def count_cycle(tally: Tally, snapshot: Snapshot, our_side: int, playing: bool) -> None:
    if playing:
        left = right = False
        for seat in range(PLAYERS):
            if snapshot.players[seat].present and snapshot.players[seat].kicking:
                left, right = left or seat < TEAM_SIZE, right or seat >= TEAM_SIZE
        if left != right:
            side = LEFT if left else -LEFT
            _count_kick(tally, side, side == our_side)
        if tally.attacker != NEUTRAL and snapshot.time % SHAPE_PERIOD == 0:
            shape = tally.defending if tally.attacker == our_side else tally.attacking
            _count_shape(shape, snapshot, -our_side)
    else:
        tally.attacker = NEUTRAL
    tally.ball_was = snapshot.ball_pos
