"""The shoot-out. The frame is turned so that the taker attacks +x and the goalie defends -x."""

import numpy as np

from touchline.agents.attack.holder import clear_ball
from touchline.agents.defence.goalkeeper import guard_goal, try_catch
from touchline.agents.drills.penalty import PENALTY_MOVES, observe_penalty
from touchline.agents.drills.picture import sketch_duel
from touchline.agents.mind import Mind, Task
from touchline.agents.play.restarts import approach_ball
from touchline.agents.policy.network import best_of, forward
from touchline.agents.policy.playbook import Playbook
from touchline.agents.skills.moves import make_move
from touchline.agents.skills.running import intercept, run_to, sprint_power
from touchline.agents.world.model import NOBODY, OUR_GOAL, OURS, THEIR_GOAL, THEIRS, World
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import HALF_LENGTH, PENALTY_AREA_HALF_WIDTH, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

GOALIE_START_SHARE = 0.6  # of the farthest that he may stand from the line
WAITING_SPACING = 1.2  # m between players in the centre circle
WAITING_GOALIE = complex(HALF_LENGTH + 2.0, PENALTY_AREA_HALF_WIDTH + 4.0)
WAITING_POWER = 60.0
PENALTY_TABLE = np.array(PENALTY_MOVES)


@kernel
def _taker(world: World) -> int:
    """Forwards first, and nobody twice until all have shot."""
    available = 0
    for slot in range(TEAM_SIZE):
        available += not world.players[slot].sent_off
    turn = (world.game.our_penalties - 1) % max(available, 1)
    for slot in range(TEAM_SIZE - 1, -1, -1):
        if not world.players[slot].sent_off:
            if turn == 0:
                return slot
            turn -= 1
    return 0


@kernel
def keeper_reflex(mind: Mind) -> bool:
    """Catch the ball or kick it away, if it is in reach. True if he did."""
    if try_catch(mind):
        return True
    if mind.world.me.kickable:
        clear_ball(mind)
    return mind.world.me.kickable


@kernel
def _face_taker(mind: Mind, book: Playbook) -> None:
    """As learned in the `penalty` drill, or else as in open play."""
    world, network, scratch = mind.world, book.keeper_network, mind.workspace.units
    action = 0  # Do.KEEP_GOAL
    if book.tactics.learned_keeper and network.layout.layers > 0 and world.race.opponent != NOBODY:
        sketch_duel(mind.duel.picture, world, world.race.opponent, 0j, 1.0 + 0j)
        observe_penalty(mind.duel.picture, 0, scratch[:])
        action = best_of(forward(network.layout, network.weights[:], scratch[:]))
    do, power, angle = PENALTY_TABLE[action]
    mind.choice.task = Task.KEEP_GOAL
    make_move(mind, book.tactics, int(do), power, angle)


@kernel
def play_shoot_out(mind: Mind, book: Playbook) -> bool:
    """True if we are the taker with the ball at our feet, and have not acted."""
    world = mind.world
    game, slot = world.game, world.me.slot
    goalie = world.players[slot].goalie
    mind.choice.task = Task.WAIT
    if game.mode == Call.PENALTY_MISS or game.mode == Call.PENALTY_SCORE:
        return False
    if game.mode_team == OURS and slot == _taker(world):
        if game.mode == Call.PENALTY_SETUP:
            approach_ball(mind, THEIR_GOAL, sprint_power(world))
        elif world.me.kickable:
            return True
        else:
            intercept(mind)
    elif goalie and game.mode_team == THEIRS:
        if game.mode == Call.PENALTY_TAKEN:
            if not keeper_reflex(mind):
                _face_taker(mind, book)
        else:
            guard_goal(
                mind, OUR_GOAL + GOALIE_START_SHARE * world.rules.server.pen_max_goalie_dist_x
            )
    else:
        # The frame turns with each kick; the place must not.
        row = complex(-2.0 * game.side, (slot - 5) * WAITING_SPACING) * game.frame
        run_to(mind, WAITING_GOALIE if goalie else row, 1.0, WAITING_POWER, world.ball.pos)
    return False
