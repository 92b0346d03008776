"""Tackles: how likely one is to reach the ball, and where to send it."""

import numpy as np

from touchline.agents.mind import Mind, Task
from touchline.agents.world.model import FORGOTTEN_AGE, OUR_GOAL, THEIR_GOAL, World, on_pitch
from touchline.runtime.game.geometry import Vec, capped, clamp, dot, length, polar
from touchline.runtime.game.motion import tackle_acceleration, tackle_probability
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.pitch import HALF_LENGTH, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

TACKLE_ANGLES = np.arange(-150.0, 151.0, 15.0)
JUDGED_AFTER = 8  # cycles of the ball's roll
# What a tackle's result is worth, in metres of ground gained.
GOAL_WORTH = 200.0
OUT_COST = 10.0
NEARER_WORTH = 2.0  # for each metre by which we are nearer to the ball than they are
MAX_NEARER = 8.0  # m
SAFE_FROM_GOAL = 25.0  # m
SCORING_SPEED = 1.5  # m per cycle
SCORING_RANGE = 14.0  # m
SAFETY_WORTH = 2.0  # for each metre from our goal, up to SAFE_FROM_GOAL
OWN_POST_MARGIN, THEIR_POST_MARGIN = 2.0, 1.0  # m


@kernel
def tackle_chance(world: World) -> float:
    player, server = world.players[world.me.slot], world.rules.server
    if world.me.ball_dist > server.tackle_dist or world.ball.seen_age > 1:
        return 0.0
    return tackle_probability(
        server, (world.ball.pos - player.pos) * player.heading.conjugate(), False
    )


@kernel
def heads_into_goal(world: World, start: Vec, velocity: Vec, margin: float) -> bool:
    """Whether a ball rolls into their goal, `margin` inside the posts. Negate both for ours."""
    server, gap = world.rules.server, HALF_LENGTH - start.real
    if velocity.real <= 0.0 or velocity.real / (1.0 - server.ball_decay) < gap:
        return False
    return abs(start.imag + velocity.imag * gap / velocity.real) < 0.5 * server.goal_width - margin


@kernel
def loose_ball_worth(world: World, velocity: Vec) -> float:
    """How good it is to let the ball go at `velocity`, with no receiver in mind."""
    start = world.ball.pos
    if heads_into_goal(world, -start, -velocity, -OWN_POST_MARGIN):
        return -GOAL_WORTH
    scores = length(THEIR_GOAL - start) < SCORING_RANGE and length(velocity) > SCORING_SPEED
    if scores and heads_into_goal(world, start, velocity, THEIR_POST_MARGIN):
        return GOAL_WORTH + length(velocity)
    end = start + velocity * world.travel[JUDGED_AFTER]
    ours, theirs = 1e6, 1e6
    for slot in range(PLAYERS):
        player = world.players[slot]
        if player.age < FORGOTTEN_AGE and slot != world.me.slot:
            gap = dot(player.pos - end, player.pos - end)
            ours, theirs = (
                (min(ours, gap), theirs) if slot < TEAM_SIZE else (ours, min(theirs, gap))
            )
    nearer = clamp(theirs**0.5 - ours**0.5, -MAX_NEARER, MAX_NEARER)
    worth = end.real + SAFETY_WORTH * min(length(end - OUR_GOAL), SAFE_FROM_GOAL)
    if not on_pitch(start + velocity * world.travel[2 * JUDGED_AFTER], 0.0):
        worth -= 0.5 * OUT_COST
    return worth + (NEARER_WORTH * nearer if on_pitch(end, 0.0) else -OUT_COST)


@kernel
def tackle(mind: Mind) -> None:
    world = mind.world
    me, server = world.me, world.rules.server
    best, best_worth = 0.0, -1e9
    for angle in TACKLE_ANGLES:
        push = polar(tackle_acceleration(server, angle, me.ball_bearing), me.body + angle)
        worth = loose_ball_worth(world, capped(world.ball.vel + push, server.ball_speed_max))
        if worth > best_worth:
            best, best_worth = angle, worth
    order(mind.orders, Verb.TACKLE, best, 0.0)
    mind.act.tackles = True
    mind.choice.task = Task.TACKLE
