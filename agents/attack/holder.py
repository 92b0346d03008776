"""The ball holder's decision: shoot if it is on, else generate, score and choose."""

import numpy as np

from touchline.agents.attack.dribbling import propose_dribbles
from touchline.agents.attack.evaluator import (
    appraise,
    outcomes,
    place_value,
    space_at,
)
from touchline.agents.attack.lookahead import next_gain
from touchline.agents.attack.options import contender_bar
from touchline.agents.attack.passing import propose_passes
from touchline.agents.attack.shooting import propose_shot
from touchline.agents.mind import (
    CARRY_ON,
    HOLD_ON,
    NO_SCORE,
    OPTIONS,
    SHOT_AT_GOAL,
    Mind,
    Pause,
    Task,
)
from touchline.agents.policy.playbook import Playbook
from touchline.agents.skills.body import kick
from touchline.agents.skills.kicking import best_spot, hold_ball, one_kick_speed, send_ball
from touchline.agents.skills.running import meet_ball
from touchline.agents.skills.tackling import JUDGED_AFTER, loose_ball_worth
from touchline.agents.world.model import NOBODY, OUR_GOAL, THEIR_GOAL
from touchline.runtime.game.geometry import length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

CLEARANCE_WAYS = np.exp(1j * np.radians(np.arange(-120.0, 121.0, 15.0)))
CLEAR_WITHIN = 30.0  # m of our goal
CLEAR_BELOW = 0.65  # chance of keeping the ball
DUEL_CHANCE = 0.3  # of keeping a ball that an opponent can kick too


@kernel
def clear_ball(mind: Mind) -> None:
    world = mind.world
    best, best_worth = 0j, -1e9
    for way in CLEARANCE_WAYS:
        velocity = complex(way) * one_kick_speed(world, complex(way))
        worth = loose_ball_worth(world, velocity)
        if worth > best_worth:
            best, best_worth = velocity, worth
    mind.choice.task, mind.choice.target = (
        Task.CLEAR,
        world.ball.pos + best * world.travel[JUDGED_AFTER],
    )
    kick(mind, best)


@kernel
def _propose_hold(mind: Mind, book: Playbook) -> float:
    """Returns the chance of still having the ball after one more touch."""
    world, tactics, hold = mind.world, book.tactics, mind.choice.options[HOLD_ON]
    spot, danger, _ = best_spot(world, THEIR_GOAL, 0.0)
    hold.task, hold.receiver, hold.target, hold.cycles = Task.HOLD, world.me.slot, spot, 1
    hold.success = 1.0 - danger * (1.0 - tactics.hold_safety * (1.0 - danger))
    if world.ball.within_reach_of >= TEAM_SIZE:
        hold.success = min(hold.success, DUEL_CHANCE)
    hold.value = appraise(world, book, Task.HOLD.value, spot, space_at(world, spot))
    hold.value += place_value(world, tactics, spot)
    kept, lost = outcomes(tactics, hold.value, spot, spot, 1)
    impatience = tactics.hold_cost * (1 + mind.plan.hold_cycles)
    hold.score = lost + hold.success * (kept - lost) - impatience
    return hold.success


@kernel
def _clear_options(mind: Mind) -> None:
    choice, tick = mind.choice, mind.world.game.tick
    if choice.options_tick != tick - 1:
        mind.plan.last_group, mind.plan.hold_cycles = NOBODY, 0
    for group in range(OPTIONS):
        choice.options[group].score, choice.options[group].success = NO_SCORE, 0.0
    choice.chosen, choice.options_tick = HOLD_ON, tick


@kernel
def weigh_one_task(mind: Mind, book: Playbook, task: int) -> None:
    """Choose the best dribble, pass or shot, as `task` says; with none in sight, to hold."""
    choice = mind.choice
    _clear_options(mind)
    set_up_chance = _propose_hold(mind, book)
    hold_score, choice.options[HOLD_ON].score = choice.options[HOLD_ON].score, NO_SCORE
    if task == Task.DRIBBLE:
        propose_dribbles(mind, book)
    elif task == Task.PASS:
        propose_passes(mind, book, set_up_chance)
    elif task == Task.SHOOT:
        propose_shot(mind, book.tactics, set_up_chance)
        choice.chosen = SHOT_AT_GOAL if choice.options[SHOT_AT_GOAL].success > 0.0 else HOLD_ON
    choice.options[HOLD_ON].score = hold_score


@kernel
def weigh_options(mind: Mind, book: Playbook) -> None:
    """Fill `mind.choice` with what the play mode allows, and choose among it."""
    world, choice, tactics = mind.world, mind.choice, book.tactics
    mode = world.game.mode
    _clear_options(mind)
    alone = mode == Call.PENALTY_READY or mode == Call.PENALTY_TAKEN
    running = mode == Call.PLAY_ON or (alone and world.rules.server.pen_allow_mult_kicks)
    set_up_chance = _propose_hold(mind, book) if running and mode != Call.PENALTY_READY else 0.0

    shot = choice.options[SHOT_AT_GOAL]
    if running or alone or mode == Call.FREE_KICK:
        propose_shot(mind, tactics, set_up_chance)
    if shot.success >= tactics.shot_threshold:
        choice.chosen = SHOT_AT_GOAL
        return
    if (running and not world.players[world.me.slot].goalie) or alone:
        propose_dribbles(mind, book)
    if not alone:
        propose_passes(mind, book, set_up_chance)

    bar = contender_bar(mind)
    for group in range(SHOT_AT_GOAL):
        option = choice.options[group]
        if option.score > max(bar, NO_SCORE) and group != HOLD_ON:
            option.score += tactics.look_ahead * option.success * next_gain(world, book, option)
            if option.score > choice.options[choice.chosen].score:
                choice.chosen = group
    if shot.score > choice.options[choice.chosen].score:
        choice.chosen = SHOT_AT_GOAL


@kernel
def play_option(mind: Mind) -> None:
    """Carry out the chosen option, or clear the ball if even the best is too risky."""
    world, choice, plan = mind.world, mind.choice, mind.plan
    option = choice.options[choice.chosen]
    choice.task, choice.target = option.task, option.target
    plan.last_group, plan.last_target = choice.chosen, option.target
    plan.hold_cycles += 1
    plan.dribble_until = plan.dribble_until if choice.chosen == CARRY_ON else 0
    exposed = length(world.ball.pos - OUR_GOAL) < CLEAR_WITHIN
    stuck = option.task == Task.HOLD and option.success <= DUEL_CHANCE
    risky = stuck or (exposed and option.success < CLEAR_BELOW)
    insisted = option.task == Task.SHOOT or mind.hooks.pause == Pause.OVERRULED
    if option.score == NO_SCORE or (risky and not insisted):
        clear_ball(mind)
    elif option.task == Task.HOLD:
        hold_ball(mind, option.target)
    elif choice.chosen == CARRY_ON:
        reach = world.players[world.me.slot].ability.kickable
        meet_ball(mind, option.cycles, reach, world.rules.server.max_dash_power)
        choice.task = Task.DRIBBLE
    elif send_ball(mind, option.target, option.speed):
        if option.task == Task.PASS:
            called = world.called_pass
            called.receiver, called.target = option.receiver, option.target
            called.tick = world.game.tick
        elif option.task == Task.DRIBBLE:
            plan.dribble_until, plan.last_group = world.game.tick + option.cycles, CARRY_ON
