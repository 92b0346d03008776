"""Scoring one candidate action, and keeping the best of each group."""

from touchline.agents.attack.evaluator import (
    AMPLE_SPACE,
    appraise,
    outcomes,
    place_value,
    space_at,
)
from touchline.agents.attack.judgement import learned_chance, pass_features
from touchline.agents.attack.risk import Flight, survival
from touchline.agents.mind import FIRST_DRIBBLE, NO_SCORE, Mind, Task
from touchline.agents.policy.playbook import Playbook
from touchline.runtime.game.geometry import length
from touchline.runtime.jit.decorators import kernel

# An option this far behind the leader cannot catch up by looking ahead.
CONTENDER_MARGIN, FINAL_THIRD_MARGIN = 0.6, 2.5
FINAL_THIRD_X = 30.0
HOPELESS_CHANCE = 0.2
SAME_PLAN_DISTANCE = 4.0  # m between targets


@kernel
def contender_bar(mind: Mind) -> float:
    if mind.hooks.evaluator:
        return NO_SCORE  # a user's evaluator may like what ours does not
    margin = FINAL_THIRD_MARGIN if mind.world.ball.pos.real > FINAL_THIRD_X else CONTENDER_MARGIN
    return mind.choice.options[mind.choice.chosen].score - margin


@kernel
def consider(mind: Mind, book: Playbook, group: int, flight: Flight, control: float) -> None:
    """Score a pass or dribble, and keep it if it is the best of its `group` so far.

    `control` is the chance that it works with no opponent about. The cheap bounds come first,
    since most candidates fail them.
    """
    world, choice, tactics = mind.world, mind.choice, book.tactics
    option = choice.options[group]
    task = Task.PASS.value if group < FIRST_DRIBBLE else Task.DRIBBLE.value
    target = flight.origin + flight.way * (flight.speed * world.travel[flight.cycles])
    committed = group == mind.plan.last_group
    committed = committed and length(target - mind.plan.last_target) < SAME_PLAN_DISTANCE
    bonus = tactics.commitment if committed else 0.0
    bar = max(option.score, contender_bar(mind)) - bonus

    place = place_value(world, tactics, target)
    value = place + appraise(world, book, task, target, AMPLE_SPACE)
    kept, lost = outcomes(tactics, value, flight.origin, target, flight.cycles)
    if lost + control * (kept - lost) <= bar:
        return
    space = space_at(world, target)
    value = place + appraise(world, book, task, target, space)
    kept, lost = outcomes(tactics, value, flight.origin, target, flight.cycles)
    needed = max((bar - lost) / max(kept - lost, 1e-6), HOPELESS_CHANCE)
    if needed >= control:
        return
    success = reckoned = control * survival(world, tactics, flight, needed / control)
    if success > needed and task == Task.PASS and tactics.learned_passes:
        features = pass_features(world, group, target, flight.cycles, reckoned, space)
        success += tactics.learned_passes * (learned_chance(book.pass_weights, features) - success)
    if success <= needed:
        return
    option.task, option.target = task, target
    option.receiver = group if task == Task.PASS else world.me.slot
    option.speed, option.cycles = flight.speed, flight.cycles
    option.success, option.reckoned, option.value = success, reckoned, value
    option.score = lost + success * (kept - lost) + bonus
    if option.score > choice.options[choice.chosen].score:
        choice.chosen = group
