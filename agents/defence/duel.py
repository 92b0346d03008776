"""Real duels in the drills' terms: acting as learned there, and reporting steps to learn from.

A duel's frame has x pointing from our goal to where the ball was when it began.
"""

import numpy as np

from touchline.agents.defence.blocking import block
from touchline.agents.drills.duel import DUEL_MOVES, observe_duel
from touchline.agents.drills.lane import (
    DIRECTIONS,
    LANE_LENGTH,
    LANE_MOVES,
    RUN,
    START_GAP,
    TAKE_REWARD,
    WALK,
    in_lane,
    lane_reward,
    lane_state,
    sector_of,
)
from touchline.agents.drills.picture import sketch_duel
from touchline.agents.mind import Mind, Task
from touchline.agents.policy.network import best_of, forward
from touchline.agents.policy.playbook import LANE_ACTIONS, Playbook
from touchline.agents.skills.body import clear_orders
from touchline.agents.skills.moves import command
from touchline.agents.skills.running import sprint_power
from touchline.agents.skills.tackling import tackle, tackle_chance
from touchline.agents.world.model import NOBODY, OUR_GOAL
from touchline.runtime.game.chance import below, draw
from touchline.runtime.game.geometry import direction, length, with_length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

DUEL_TABLE, LANE_TABLE = np.array(DUEL_MOVES), np.array(LANE_MOVES)
TACKLE_ACTION, STAND_ACTION = 2 * DIRECTIONS, 2 * DIRECTIONS + 1
AT_HIS_FEET = 2.0  # m between an opponent and the ball
STALE_AGE = 1  # cycles: with an older sight of the ball or the man, the script does better
# A tackle leaves a player on the ground, and a wrong step near our goal may cost one.
LEAST_TACKLE_CHANCE = 0.4
SAFE_TO_EXPLORE = 45.0  # m from our goal


@kernel
def _sketch_lane(mind: Mind) -> int:
    """Returns the state."""
    duel = mind.duel
    sketch_duel(duel.picture, mind.world, duel.attacker, duel.origin, duel.axis)
    return lane_state(duel.picture)


@kernel
def review_duel(mind: Mind) -> None:
    """Report last cycle's step, if we were in a lane then."""
    world, duel, step, picture = mind.world, mind.duel, mind.transition, mind.duel.picture
    step.fresh = duel.tick == world.game.tick - 1 and world.game.mode == Call.PLAY_ON
    if not step.fresh:
        return
    step.state, step.action, step.next_state = duel.state, duel.action, _sketch_lane(mind)
    contested, tackled = world.ball.within_reach_of >= TEAM_SIZE, duel.action == TACKLE_ACTION
    knocked_back = tackled and picture.ball.real > picture.ball_before.real
    taken = (knocked_back or world.me.kickable) and not contested
    step.reward = lane_reward(picture, taken)
    step.terminal = taken or tackled or not in_lane(picture.defenders[0].pos)
    step.terminal = step.terminal or not in_lane(picture.ball)


@kernel
def _is_in_lane(mind: Mind) -> bool:
    """Lay a lane if a duel begins, and note the state. True if we stand in one."""
    world, duel, step, task = mind.world, mind.duel, mind.transition, mind.choice.task
    if not step.fresh or step.terminal:
        holder, facing_him = world.ball.within_reach_of, task == Task.BLOCK or task == Task.TACKLE
        if not (world.game.mode == Call.PLAY_ON and holder >= TEAM_SIZE and facing_him):
            return False
        duel.attacker, duel.axis = holder, with_length(world.ball.pos - OUR_GOAL, 1.0)
        duel.origin = world.ball.pos - duel.axis * (LANE_LENGTH - START_GAP)
    duel.state = _sketch_lane(mind)
    return in_lane(duel.picture.defenders[0].pos) and world.race.opponent == duel.attacker


@kernel
def _nearest_action(mind: Mind) -> int:
    """The lane's action that is most like this cycle's orders."""
    if mind.act.tackles:
        return TACKLE_ACTION
    power = length(mind.act.dash)
    if power < 0.5 * WALK:
        return STAND_ACTION
    sector = sector_of(direction(mind.act.dash) - mind.world.me.body)
    return sector + (DIRECTIONS if power >= 0.5 * (WALK + RUN) else 0)


@kernel
def follow_duel(mind: Mind) -> None:
    """Note this cycle's step, once the body's command is known."""
    duel = mind.duel
    if _is_in_lane(mind):
        duel.action, duel.tick = _nearest_action(mind), mind.world.game.tick
        duel.picture.ball_before = duel.picture.ball


@kernel
def _heed_table(mind: Mind, book: Playbook) -> None:
    """Overrule the orders where the table knows them, and rates another action far higher."""
    world, duel, meant = mind.world, mind.duel, _nearest_action(mind)
    values = book.lane_q[duel.state * LANE_ACTIONS : (duel.state + 1) * LANE_ACTIONS]
    action, margin = best_of(values), book.tactics.lane_doubt * TAKE_REWARD
    if values[meant] == 0.0 or values[action] < values[meant] + margin:
        action = meant
    safe = length(world.ball.pos - OUR_GOAL) > SAFE_TO_EXPLORE
    if safe and book.exploration > 0.0 and draw(duel.chance) < book.exploration:
        action = below(duel.chance, LANE_ACTIONS)
    if action == meant or (action == TACKLE_ACTION and tackle_chance(world) < LEAST_TACKLE_CHANCE):
        return
    clear_orders(mind)
    if action == TACKLE_ACTION:
        tackle(mind)
    else:
        do, power, angle = LANE_TABLE[action]
        command(mind, int(do), min(power, sprint_power(world)), angle)


@kernel
def _heed_network(mind: Mind, book: Playbook) -> bool:
    """True if we are in a duel like the drill's, and have acted as the network says."""
    world, network, scratch = mind.world, book.duel_network, mind.workspace.units
    slot = world.race.opponent
    if slot == NOBODY or network.layout.layers == 0 or sprint_power(world) < RUN:
        return False
    attacker, me = world.players[slot], world.players[world.me.slot]
    fresh = max(attacker.age, world.ball.age) <= STALE_AGE
    near = length(attacker.pos - me.pos) < book.tactics.duel_range
    if not (fresh and near and length(attacker.pos - world.ball.pos) < AT_HIS_FEET):
        return False
    axis = with_length(world.ball.pos - OUR_GOAL, 1.0)
    sketch_duel(mind.duel.picture, world, slot, me.pos, axis)
    observe_duel(mind.duel.picture, 0, scratch[:])
    do, power, angle = DUEL_TABLE[best_of(forward(network.layout, network.weights[:], scratch[:]))]
    command(mind, int(do), power, angle)
    mind.choice.task, mind.choice.target = Task.BLOCK, world.ball.pos
    return True


@kernel
def face_dribbler(mind: Mind, book: Playbook) -> None:
    """Block him, or do what was learned in the drills, as far as the tactics allow."""
    if not (book.tactics.learned_duel and _heed_network(mind, book)):
        block(mind, book.tactics)
    if book.tactics.learned_lane and _is_in_lane(mind):
        _heed_table(mind, book)
