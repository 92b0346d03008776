"""A scripted attacker who swerves round whoever comes at him, and shoots early.

He weighs no risk, and his habits are drawn afresh for each episode. That keeps a learner from
relying on an attacker's caution.
"""

import math

from touchline.agents.attack.dribbling import touch_target
from touchline.agents.attack.shooting import propose_shot
from touchline.agents.mind import SHOT_AT_GOAL, Mind
from touchline.agents.policy.playbook import Tactics
from touchline.agents.skills.body import kick
from touchline.agents.skills.kicking import send_ball
from touchline.agents.world.model import HORIZON, THEIR_GOAL, Tracked, World
from touchline.agents.world.race import arrival
from touchline.runtime.game.chance import Chance, uniform
from touchline.runtime.game.geometry import Vec, cross, direction, length, polar, wrap
from touchline.runtime.jit.decorators import kernel
from touchline.trainer.players.dribbler import (
    GOAL_MOUTH,
    LINE_MARGIN,
    RUNNER_REACH,
    nearest_opponent,
    run_on,
)
from touchline.trainer.players.part import Habits, Part

# The ranges from which his habits are drawn.
SWERVE_FROM = (4.0, 13.0)  # m from the opponent
SWERVE_ANGLE = (35.0, 80.0)  # degrees
RUN = (2.0, 5.5)  # m from one touch to the next
TURN_BACK_AT = (6.0, 14.0)  # m from the pitch's long axis
SHOT_CHANCE = (0.35, 0.9)
SET_UP_CHANCE = 0.9  # that he assumes of a second touch before a shot
IMPATIENCE = 0.005  # by which the chance that he wants falls in each cycle


@kernel
def draw_habits(habits: Habits, chance: Chance) -> None:
    habits.side = uniform(chance, -1.0, 1.0)
    habits.swerve_from = uniform(chance, *SWERVE_FROM)
    habits.swerve_angle = uniform(chance, *SWERVE_ANGLE)
    habits.run = uniform(chance, *RUN)
    habits.turn_back_at = uniform(chance, *TURN_BACK_AT)
    habits.shot_chance = uniform(chance, *SHOT_CHANCE)


@kernel
def _way(world: World, habits: Habits, opponent: Tracked) -> Vec:
    ball = world.ball.pos
    angle, gap = direction(THEIR_GOAL - 0.5 * GOAL_MOUTH - ball), opponent.pos - ball
    if abs(ball.imag) > min(habits.turn_back_at, world.half_width - 2.0 * LINE_MARGIN):
        habits.side = -ball.imag
    elif length(gap) < habits.run and abs(cross(gap, polar(1.0, angle))) > RUNNER_REACH:
        habits.side = cross(gap, polar(1.0, angle))  # too late to cross in front of him
    in_the_way = abs(wrap(direction(gap) - angle)) < habits.swerve_angle
    if in_the_way and length(gap) < habits.swerve_from:
        angle = direction(gap) + math.copysign(habits.swerve_angle, habits.side)
    return polar(1.0, angle)


@kernel
def swerve(mind: Mind, tactics: Tactics, part: Part) -> None:
    world, habits, shot = mind.world, part.habits, mind.choice.options[SHOT_AT_GOAL]
    remaining = part.dribble_until - world.game.tick
    habits.shot_chance -= IMPATIENCE
    if world.me.kickable:
        propose_shot(mind, tactics, SET_UP_CHANCE)
        if shot.success > max(habits.shot_chance, 0.0):
            send_ball(mind, shot.target, shot.speed)
            return
    if remaining > 0 or not world.me.kickable:
        run_on(mind, remaining)
        return
    target = touch_target(world, _way(world, habits, nearest_opponent(world)), habits.run)
    player = world.players[world.me.slot]
    cycles = 1 + math.ceil(arrival(player, target, RUNNER_REACH, HORIZON))
    kick(mind, (target - world.ball.pos) * (1.0 / world.travel[cycles]))
    part.dribble_until = world.game.tick + cycles
