"""Acting in a real duel as was learned in the drills.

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
from touchline.runtime.game.geometry import direction, length, with_length
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

DUEL_TABLE, LANE_TABLE = np.array(DUEL_MOVES), np.array(LANE_MOVES)
TACKLE_ACTION, STAND_ACTION = 2 * DIRECTIONS, 2 * DIRECTIONS + 1
AT_HIS_FEET = 2.0  # m between an opponent and the ball
STALE_AGE = 1  # cycles: with an older sight of the ball or the man, the script does better
LEAST_TACKLE_CHANCE = 0.4  # a tackle leaves a player on the ground


@kernel
def _lane_state(mind: Mind) -> int:
    """The state of the lane that we stand in, or NOBODY. A lane is laid when a duel begins."""
    world, duel = mind.world, mind.duel
    if duel.lane_tick != world.game.tick - 1:
        if world.ball.within_reach_of < TEAM_SIZE:
            return NOBODY
        duel.attacker = world.ball.within_reach_of
        duel.axis = with_length(world.ball.pos - OUR_GOAL, 1.0)
        duel.origin = world.ball.pos - duel.axis * (LANE_LENGTH - START_GAP)
    picture = duel.picture
    sketch_duel(picture, world, duel.attacker, duel.origin, duel.axis)
    inside = in_lane(picture.defenders[0].pos) and in_lane(picture.ball)
    if not inside or world.race.opponent != duel.attacker:
        return NOBODY
    duel.lane_tick = world.game.tick
    return lane_state(picture)


@kernel
def _nearest_action(mind: Mind) -> int:
    """The lane's action that is most like this cycle's orders."""
    power = length(mind.act.dash)
    if power < 0.5 * WALK:
        return STAND_ACTION
    sector = sector_of(direction(mind.act.dash) - mind.world.me.body)
    return sector + (DIRECTIONS if power >= 0.5 * (WALK + RUN) else 0)


@kernel
def _heed_table(mind: Mind, book: Playbook, state: int) -> None:
    """Overrule the orders where the table knows them, and rates another action far higher."""
    world, meant = mind.world, _nearest_action(mind)
    values = book.lane_q[state * LANE_ACTIONS : (state + 1) * LANE_ACTIONS]
    action, margin = best_of(values), book.tactics.lane_doubt * TAKE_REWARD
    if values[meant] == 0.0 or values[action] < values[meant] + margin:
        action = meant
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
def defend_as_drilled(mind: Mind, book: Playbook) -> None:
    """Block the dribbler, or do what was learned in the drills, as far as the tactics allow."""
    if not (book.tactics.learned_duel and _heed_network(mind, book)):
        block(mind, book.tactics)
    state = _lane_state(mind) if book.tactics.learned_lane else NOBODY
    if state != NOBODY:
        _heed_table(mind, book, state)
