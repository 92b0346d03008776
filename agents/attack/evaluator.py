"""What an action is worth: the 84-gene evaluator, and the price of losing the ball."""

import math

from touchline.agents.attack.judgement import learned_chance, place_features
from touchline.agents.policy.playbook import Evaluator, Playbook, Role, Tactics
from touchline.agents.world.model import FORGOTTEN_AGE, OUR_GOAL, THEIR_GOAL, World
from touchline.runtime.game.geometry import Vec, clamp, dot, length
from touchline.runtime.game.pitch import HALF_LENGTH, HALF_WIDTH, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import inlined, kernel

AMPLE_SPACE = 10.0  # m
AMPLE_VIEW = 0.45  # radians
OPENING_RANGE = 22.0  # m from the goal
OPENING_WIDTH = 3.0  # m of the goalie's reach between a closed goal and an open one
POST_CLEARANCE = 1.0  # m
SHOT_SPEED = 2.4  # m per cycle, on average
KEEPER_STRIDE = 0.55  # m per cycle, reaction included
DANGER_RANGE = 45.0  # m from our goal within which a lost ball costs extra


@kernel
def _genes_of(world: World, book: Playbook) -> Evaluator:
    """The goalie thinks like a centre back."""
    role = book.roles[world.me.slot]
    return book.evaluators[Role.CENTRE_BACK.value if role == Role.GOALIE else role]


@inlined
def space_at(world: World, point: Vec) -> float:
    """Metres to the nearest opponent, up to AMPLE_SPACE."""
    least = AMPLE_SPACE * AMPLE_SPACE
    for slot in range(TEAM_SIZE, PLAYERS):
        opponent = world.players[slot]
        if opponent.age <= FORGOTTEN_AGE:
            least = min(least, dot(opponent.pos - point, opponent.pos - point))
    return math.sqrt(least)


@kernel
def evaluate(genes: Evaluator, task: int, ball: Vec, space: float) -> float:
    """V for a dribble, pass or hold that leaves the ball at `ball`, `space` from an opponent."""
    weights = genes.actions[task]
    centred = (HALF_WIDTH - abs(ball.imag)) / HALF_WIDTH if ball.real > genes.centre_from else 0.0
    progress = (ball.real + HALF_LENGTH) / (2.0 * HALF_LENGTH)
    inside = weights.goal_range - length(THEIR_GOAL - ball)
    nearness = inside / weights.goal_range if inside > 0.0 else 0.0
    return (
        genes.centre * centred
        + weights.progress * progress
        + weights.goal * nearness
        + weights.space * space / AMPLE_SPACE
    )


@inlined
def appraise(world: World, book: Playbook, task: int, ball: Vec, space: float) -> float:
    """V by this player's genes, and what play has shown the place to be worth."""
    value, weight = evaluate(_genes_of(world, book), task, ball, space), book.tactics.learned_places
    if weight:
        value += weight * learned_chance(book.place_weights, place_features(world, ball, space))
    return value


@kernel
def _opening(world: World, ball: Vec) -> float:
    """0 to 1: how far the better corner of the goal lies beyond the goalie's reach."""
    keeper = world.players[world.their_goalie]
    half_goal = 0.5 * world.rules.server.goal_width
    best = -math.inf
    for side in (-1.0, 1.0):
        shot = THEIR_GOAL + complex(0.0, side * (half_goal - POST_CLEARANCE)) - ball
        distance = length(shot)
        local = (keeper.pos - ball) * shot.conjugate() * (1.0 / distance)
        cycles = clamp(local.real, 0.0, distance) / SHOT_SPEED
        best = max(best, abs(local.imag) - keeper.ability.catchable - KEEPER_STRIDE * cycles)
    return clamp(0.5 + best / OPENING_WIDTH, 0.0, 1.0)


@inlined
def place_value(world: World, tactics: Tactics, ball: Vec) -> float:
    """Two terms beside the evaluator's, which rates the goal line's far end like its middle."""
    gap = THEIR_GOAL - ball
    width = world.rules.server.goal_width
    view = width * gap.real / (dot(gap, gap) + 0.25 * width * width)  # about its angle in radians
    value = tactics.view_value * view
    if dot(gap, gap) < OPENING_RANGE * OPENING_RANGE:
        nearness = min(2.0 * (1.0 - length(gap) / OPENING_RANGE), 1.0)
        value += (
            tactics.opening_value * nearness * min(view / AMPLE_VIEW, 1.0) * _opening(world, ball)
        )
    return value


@kernel
def outcomes(
    tactics: Tactics, value: float, start: Vec, end: Vec, cycles: int
) -> tuple[float, float]:
    """What an action of that `value` is worth if it comes off, and if the ball is lost."""
    exposure = max(1.0 - length((start + end) * 0.5 - OUR_GOAL) / DANGER_RANGE, 0.0)
    kept = value + tactics.possession_value - tactics.cycle_cost * cycles
    return kept, tactics.territory_share * value - tactics.own_goal_danger * exposure
