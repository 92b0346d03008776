"""The shoot-out. The frame is turned so that the taker attacks +x and the goalie defends -x."""

from touchline.agents.defence.goalkeeper import guard_goal, keep_goal
from touchline.agents.mind import Mind, Task
from touchline.agents.play.restarts import approach_ball
from touchline.agents.policy.playbook import Playbook
from touchline.agents.skills.running import intercept, run_to, sprint_power
from touchline.agents.world.model import OUR_GOAL, OURS, THEIR_GOAL, THEIRS, World
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import HALF_LENGTH, PENALTY_AREA_HALF_WIDTH, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

GOALIE_START_SHARE = 0.6  # of the farthest that he may stand from the line
WAITING_SPACING = 1.2  # m between players in the centre circle
WAITING_GOALIE = complex(HALF_LENGTH + 2.0, PENALTY_AREA_HALF_WIDTH + 4.0)
WAITING_POWER = 60.0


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
            keep_goal(mind, book.tactics)
        else:
            guard_goal(
                mind, OUR_GOAL + GOALIE_START_SHARE * world.rules.server.pen_max_goalie_dist_x
            )
    else:
        # The frame turns with each kick; the place must not.
        row = complex(-2.0 * game.side, (slot - 5) * WAITING_SPACING) * game.frame
        run_to(mind, WAITING_GOALIE if goalie else row, 1.0, WAITING_POWER, world.ball.pos)
    return False
