"""Carrying out a user's `Action` with the brain's own skills, and so finishing a paused cycle."""

import math

from touchline.agents.attack.dribbling import RUNNER_REACH, touch_target
from touchline.agents.attack.holder import clear_ball, play_option
from touchline.agents.attack.passing import TWO_KICK_SPEED, flight_cycles
from touchline.agents.brain import finish_cycle
from touchline.agents.mind import CARRY_ON, FIRST_DRIBBLE, HOLD_ON, SHOT_AT_GOAL, Mind, Pause, Task
from touchline.agents.play.open_play import RUN_TOLERANCE
from touchline.agents.policy.playbook import Playbook
from touchline.agents.scripting.actions import Skill
from touchline.agents.skills.body import dash, face, kick, turn
from touchline.agents.skills.kicking import send_ball
from touchline.agents.skills.running import intercept, run_to, sprint_power
from touchline.agents.skills.tackling import tackle
from touchline.agents.world.model import HORIZON, THEIR_GOAL
from touchline.agents.world.race import arrival
from touchline.runtime.game.geometry import Vec, clamp, length, polar, with_length, wrap
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array

DRIBBLE_RUN = 3.2  # m
SAME_DRIBBLE = 0.5  # between unit vectors: about 30 degrees


@kernel
def _impose(mind: Mind, group: int, task: int, target: Vec, speed: float, cycles: int) -> None:
    """Choose an option of the user's making."""
    option = mind.choice.options[group]
    option.task, option.receiver = task, group if task == Task.PASS else mind.world.me.slot
    option.target, option.speed, option.cycles = target, speed, cycles
    option.score = max(option.score, 0.0)
    mind.choice.chosen = group


@kernel
def _choose_dribble(mind: Mind, goal: Vec) -> None:
    world = mind.world
    player, ball = world.players[world.me.slot], world.ball
    way = with_length(goal - player.pos, 1.0)
    remaining = mind.plan.dribble_until - world.game.tick
    if remaining > 0 and length(with_length(ball.vel, 1.0) - way) < SAME_DRIBBLE:
        point = world.race.path[remaining]
        _impose(mind, CARRY_ON, Task.DRIBBLE.value, point, length(ball.vel), remaining)
        return
    target = touch_target(world, way, min(DRIBBLE_RUN, length(goal - player.pos)))
    cycles = min(max(1 + math.ceil(arrival(player, target, RUNNER_REACH, HORIZON)), 2), HORIZON)
    speed = length(target - ball.pos) / world.travel[cycles]
    _impose(mind, FIRST_DRIBBLE, Task.DRIBBLE.value, target, speed, cycles)


@kernel
def _choose(mind: Mind, book: Playbook, skill: int, target: Vec, amount: float) -> None:
    world, choice = mind.world, mind.choice
    top = TWO_KICK_SPEED * world.rules.server.ball_speed_max
    if skill == Skill.PLAY:
        choice.chosen = int(amount)
    elif skill == Skill.HOLD:
        choice.chosen = HOLD_ON
    elif skill == Skill.DRIBBLE_TO:
        _choose_dribble(mind, target)
    elif skill == Skill.PASS_TO:
        distance = length(target - world.ball.pos)
        cycles = flight_cycles(world, distance, 1, top, book.tactics.pass_end_speed)
        speed = min(distance / world.travel[cycles], top)
        _impose(mind, int(amount) - 1, Task.PASS.value, target, speed, cycles)
    elif choice.options[SHOT_AT_GOAL].success > 0.0:
        choice.chosen = SHOT_AT_GOAL
    else:
        _impose(mind, SHOT_AT_GOAL, Task.SHOOT.value, THEIR_GOAL, top, 1)


@kernel
def _move(mind: Mind, skill: int, target: Vec, power: float, angle: float) -> None:
    world = mind.world
    if skill == Skill.RUN_TO:
        run_to(mind, target, RUN_TOLERANCE, min(power, sprint_power(world)), world.ball.pos)
    elif skill == Skill.FACE:
        face(mind, target)
    elif skill == Skill.TACKLE:
        tackle(mind)
    elif skill == Skill.DASH:
        dash(mind, power, wrap(angle))
    elif skill == Skill.TURN:
        turn(mind, wrap(angle))
    else:
        intercept(mind)


@entry
def perform(
    minds: Array[Mind],
    index: int,
    books: Array[Playbook],
    skill: int,
    target: complex,
    amount: float,
    angle: float,
) -> None:
    """The arguments from `skill` on are an `Action`'s, already checked."""
    mind = minds[index]
    world, choice = mind.world, mind.choice
    choice.task, choice.target = Task.POSITION, target
    if skill < Skill.PLAY or mind.hooks.pause != Pause.ON_BALL:
        _move(mind, skill, target, amount, angle)
    elif skill == Skill.KICK:
        choice.task, power = Task.PASS, clamp(amount, 0.0, world.rules.server.maxpower)
        kick(mind, world.ball.vel + polar(power * world.me.kick_rate, world.me.body + angle))
    elif skill == Skill.KICK_TO:
        choice.task = Task.PASS
        send_ball(mind, target, max(amount, 0.0))
    elif skill == Skill.CLEAR:
        clear_ball(mind)
    else:
        _choose(mind, books[0], skill, target, amount)
        mind.hooks.pause = Pause.OVERRULED
        play_option(mind)
    finish_cycle(mind)


@entry
def play_chosen(minds: Array[Mind], index: int) -> None:
    """Go on with the ball as the brain would have."""
    play_option(minds[index])
    finish_cycle(minds[index])
