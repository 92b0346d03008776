"""An outfield player in play_on, when the ball is not at his feet."""

from touchline.agents.attack.support import support
from touchline.agents.defence.blocking import choose_blockers
from touchline.agents.defence.marking import defensive_target, take_up
from touchline.agents.defence.stances import face_dribbler, tackle_discount
from touchline.agents.mind import Mind
from touchline.agents.policy.playbook import Playbook, Role, Tactics
from touchline.agents.skills.running import intercept, run_to
from touchline.agents.skills.tackling import heads_into_goal, tackle, tackle_chance
from touchline.agents.world.model import (
    HORIZON,
    NOBODY,
    OUR_GOAL,
    THEIRS,
    Possession,
    on_pitch,
)
from touchline.runtime.game.geometry import length
from touchline.runtime.jit.decorators import kernel

CALL_LIFETIME = 25  # cycles for which an announced pass names its chaser
CALL_SLACK = 3  # cycles by which the named receiver may be the slower
LAST_DITCH_RANGE = 22.0  # m from our goal
POST_MARGIN = 0.5  # m
OUT_MARGIN = 1.0  # m beyond the line from which a ball is surely out
RUN_TOLERANCE = 0.5  # m


@kernel
def _should_tackle(mind: Mind, tactics: Tactics) -> bool:
    world = mind.world
    race, ball = world.race, world.ball
    chance = tackle_chance(world)
    if chance == 0.0:
        return False
    too_late = race.path[min(race.mine, HORIZON)].real < OUR_GOAL.real
    if too_late and heads_into_goal(world, -ball.pos, -ball.vel, -POST_MARGIN):
        return race.mate_cycles > HORIZON or not on_pitch(race.path[race.mate_cycles], 0.0)
    theirs_next = (
        race.opponent_cycles < min(race.mine, race.mate_cycles) or race.opponent_cycles <= 1
    )
    close_to_goal = length(ball.pos - OUR_GOAL) < LAST_DITCH_RANGE
    threshold = tactics.last_ditch_threshold if close_to_goal else tactics.tackle_threshold
    return theirs_next and race.mate_cycles > 0 and chance >= threshold - tackle_discount(mind)


@kernel
def _should_chase(mind: Mind, tactics: Tactics) -> bool:
    world = mind.world
    race, called = world.race, world.called_pass
    if world.me.barred or race.mate_cycles == 0 or race.opponent_cycles == 0:
        return False
    leaves = not on_pitch(race.path[min(race.mine, HORIZON)], -OUT_MARGIN)
    if leaves and world.ball.last_touch == THEIRS and race.point.real > OUR_GOAL.real:
        return False
    if world.game.tick - called.tick < CALL_LIFETIME and called.receiver != NOBODY:
        if called.receiver == world.me.slot:
            return race.mine <= min(race.mate_cycles, race.opponent_cycles) + CALL_SLACK
        if called.receiver == race.mate and race.mate_cycles < race.opponent_cycles:
            return race.mine + CALL_SLACK < race.mate_cycles
    if mind.plan.dribble_until >= world.game.tick:
        return race.mine <= race.opponent_cycles + CALL_SLACK
    keeper_first = race.mate != NOBODY and world.players[race.mate].goalie
    first = race.mine <= race.mate_cycles + (CALL_SLACK if keeper_first else 0)
    return first and race.mine <= race.opponent_cycles + tactics.chase_margin


@kernel
def play_off_ball(mind: Mind, book: Playbook) -> None:
    world, tactics = mind.world, book.tactics
    race, slot, called = world.race, world.me.slot, world.called_pass
    if world.ball.within_reach_of != NOBODY and world.game.tick - called.tick > 1:
        called.receiver = NOBODY
    if not world.me.barred and _should_tackle(mind, tactics):
        tackle(mind)
        return
    if _should_chase(mind, tactics):
        if race.mine < HORIZON or called.receiver != slot:
            intercept(mind)
        else:
            run_to(
                mind,
                called.target,
                RUN_TOLERANCE,
                world.rules.server.max_dash_power,
                world.ball.pos,
            )
        return
    losing = race.opponent_cycles <= min(race.mine, race.mate_cycles)
    if world.possession == Possession.OURS and not losing:
        mind.plan.marking = NOBODY
        support(mind, book)
        return
    blocker, second = NOBODY, NOBODY
    distance = length(race.point - world.players[slot].pos)
    if losing and distance < tactics.block_range:
        blocker, second = choose_blockers(mind, book)
    doubling = second == slot and distance < tactics.double_team_range
    free = book.roles[slot] > Role.SIDE_BACK or mind.plan.marking == NOBODY
    if blocker == slot or (doubling and free):
        face_dribbler(mind, book)
    elif world.possession == Possession.OURS:
        support(mind, book)
    else:
        take_up(mind, book, defensive_target(mind, book, blocker))
