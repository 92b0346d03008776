"""Marking. Each defender solves the team's assignment from his own beliefs, and takes his part.

Costs lean on the formation, which all know alike, so that the answers mostly agree.
"""

from touchline.agents.defence.assignment import assign
from touchline.agents.mind import Mind, Task
from touchline.agents.policy.playbook import Playbook, Role
from touchline.agents.skills.running import paced_power, run_to
from touchline.agents.world.model import FORGOTTEN_AGE, NOBODY, OUR_GOAL, World
from touchline.runtime.game.geometry import Vec, clamp, dot, length, with_length
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

RETHINK_CYCLES = 4
HOME_SHARE = 0.6  # of a marker's position that his place in the formation stands for
THREAT_RANGE = 45.0  # m from our goal within which an attacker is worth a longer way
THREAT_PULL = 1.5  # how much more, at the goal
MAX_BACK_ADVANCE = 3.0  # m ahead of his place that a back follows his man, away from the box
BOX_DEFENCE_X = -30.0  # with the ball behind this, backs mark tightly and forget the line
TIGHT_GAP_SHARE = 0.6
ALERT_RANGE = 30.0  # m from the ball
MIN_TOLERANCE = 0.5  # m
FAR_FROM_PLACE = 6.0  # m at which a run becomes a sprint
CAUGHT_UPFIELD = 1.5  # m ahead of his target that makes a back sprint


@kernel
def _choose_man(mind: Mind, book: Playbook, blocker: int) -> int:
    world, space, tactics = mind.world, mind.workspace, book.tactics
    threats = space.lowest
    count = 0
    for slot in range(TEAM_SIZE, PLAYERS):
        opponent = world.players[slot]
        known = opponent.age < FORGOTTEN_AGE and not opponent.goalie
        if known and slot != world.race.opponent and opponent.pos.real < tactics.mark_until:
            threats[count] = slot
            count += 1
    count = min(count, TEAM_SIZE - 1)
    markers, mine = 0, NOBODY
    for slot in range(1, TEAM_SIZE):
        if slot == blocker or world.players[slot].sent_off:
            continue
        mine = markers if slot == world.me.slot else mine
        base = world.players[slot].pos + (world.homes[slot] - world.players[slot].pos) * HOME_SHARE
        for column in range(count):
            man = world.players[threats[column]].pos
            threat = max(1.0 - length(man - OUR_GOAL) / THREAT_RANGE, 0.0)
            worth = tactics.mark_range * tactics.mark_range * (1.0 + THREAT_PULL * threat)
            # A pairing that is not worth its way costs nothing: it means "keep your place".
            space.costs[markers * PLAYERS + column] = min(dot(man - base, man - base) - worth, 0.0)
        for column in range(count, TEAM_SIZE - 1):
            space.costs[markers * PLAYERS + column] = 0.0
        markers += 1
    assign(space, markers, TEAM_SIZE - 1)
    for column in range(count):
        if space.owners[column] == mine != NOBODY and space.costs[mine * PLAYERS + column] < 0.0:
            return threats[column]
    return NOBODY


@kernel
def _marking_spot(world: World, book: Playbook, man: int) -> Vec:
    tactics, opponent = book.tactics, world.players[man]
    home, ball = world.homes[world.me.slot], world.race.point
    stand = opponent.pos + opponent.vel * 3.0
    goalward, ballward = with_length(OUR_GOAL - stand, 1.0), with_length(ball - stand, 1.0)
    if book.roles[world.me.slot] > Role.SIDE_BACK or ball.real < BOX_DEFENCE_X:
        spot = (
            stand
            + goalward * (TIGHT_GAP_SHARE * tactics.mark_gap)
            + ballward * tactics.mark_ball_side
        )
        if book.roles[world.me.slot] > Role.SIDE_BACK:
            return spot
        return complex(max(spot.real, min(home.real, ball.real) - tactics.line_drop), spot.imag)
    spot = stand + (goalward - 1.0) * tactics.mark_gap + ballward * (0.5 * tactics.mark_ball_side)
    x = clamp(spot.real, home.real - tactics.line_drop, home.real + MAX_BACK_ADVANCE)
    return complex(x, spot.imag)


@kernel
def defensive_target(mind: Mind, book: Playbook, blocker: int) -> Vec:
    """Where to stand: by the assigned attacker, or else at home."""
    world, plan = mind.world, mind.plan
    if (
        world.game.tick - plan.marking_tick >= RETHINK_CYCLES
        or plan.marking == world.race.opponent != NOBODY
    ):
        plan.marking, plan.marking_tick = _choose_man(mind, book, blocker), world.game.tick
    mind.choice.task = Task.POSITION if plan.marking == NOBODY else Task.MARK
    if plan.marking == NOBODY:
        return world.homes[world.me.slot]
    return _marking_spot(world, book, plan.marking)


@kernel
def take_up(mind: Mind, book: Playbook, target: Vec) -> None:
    """Go to a defensive position, as fast as the danger asks."""
    world = mind.world
    pos, role, ball = world.players[world.me.slot].pos, book.roles[world.me.slot], world.race.point
    urgency = clamp(length(target - pos) / FAR_FROM_PLACE, 0.0, 0.9)
    alert = length(target - ball) < ALERT_RANGE
    retreating = pos.real > target.real + CAUGHT_UPFIELD
    if role <= Role.SIDE_BACK and (retreating or ball.real < BOX_DEFENCE_X):
        urgency = 1.0
    elif role <= Role.OFFENSIVE_HALF and alert and (retreating or ball.real < BOX_DEFENCE_X):
        urgency = 0.95
    elif role >= Role.SIDE_FORWARD or not alert:
        urgency *= 0.4
    tolerance = max(MIN_TOLERANCE, book.tactics.slack * world.me.ball_dist)
    run_to(mind, target, tolerance, paced_power(mind, book.tactics, urgency), ball)
