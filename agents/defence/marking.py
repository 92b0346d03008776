"""Marking. Each defender solves the team's assignment from his own beliefs, and takes his part.

Costs lean on the formation, which all know alike, so that the answers mostly agree.
"""

from touchline.agents.defence.assignment import assign
from touchline.agents.mind import Mind, Task
from touchline.agents.policy.playbook import Playbook, Role, Tactics
from touchline.agents.skills.running import MAX_JOG_URGENCY, SPRINT_URGENCY, paced_power, run_to
from touchline.agents.world.model import FORGOTTEN_AGE, NOBODY, OUR_GOAL, World
from touchline.runtime.game.geometry import Vec, clamp, dot, length, with_length
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

RETHINK_CYCLES = 4
HOME_SHARE = 0.6  # of a marker's position that his place in the formation stands for
THREAT_RANGE = 45.0  # m from our goal within which an attacker is worth a longer way
TIGHT_GAP_SHARE = 0.6
ALERT_RANGE = 30.0  # m from the ball
MIN_TOLERANCE = 0.5  # m
CAUGHT_UPFIELD = 1.5  # m ahead of his target that makes a back sprint
IDLE_URGENCY_SHARE = 0.4


@kernel
def _pairing_cost(world: World, tactics: Tactics, marker: int, man: int) -> float:
    """Negative if marking him is worth the way; else 0, which means keeping one's place."""
    opponent, pos = world.players[man], world.players[marker].pos
    if opponent.age >= FORGOTTEN_AGE or opponent.goalie or man == world.race.opponent:
        return 0.0
    gap = opponent.pos - pos - (world.homes[marker] - pos) * HOME_SHARE
    threat = max(1.0 - length(opponent.pos - OUR_GOAL) / THREAT_RANGE, 0.0)
    worth = tactics.mark_range * tactics.mark_range * (1.0 + tactics.mark_threat * threat)
    return min(dot(gap, gap) - worth, 0.0) if opponent.pos.real < tactics.mark_until else 0.0


@kernel
def _choose_man(mind: Mind, tactics: Tactics, blocker: int) -> int:
    """Rows are the opponents whom somebody could mark; columns are our slots."""
    world, space, slot = mind.world, mind.workspace, mind.world.me.slot
    men, count, wanted = space.lowest, 0, False
    for man in range(TEAM_SIZE, PLAYERS):
        wanted = wanted or _pairing_cost(world, tactics, slot, man) < 0.0
    if not wanted:
        return NOBODY
    for man in range(TEAM_SIZE, PLAYERS):
        least = 0.0
        for marker in range(TEAM_SIZE):
            free = marker != blocker and not (
                world.players[marker].goalie or world.players[marker].sent_off
            )
            cost = _pairing_cost(world, tactics, marker, man) if free else 0.0
            space.costs[count * PLAYERS + marker], least = cost, min(least, cost)
        men[count] = man
        count += least < 0.0
    assign(space, count, TEAM_SIZE)
    row = space.owners[slot]
    return men[row] if row != NOBODY and space.costs[row * PLAYERS + slot] < 0.0 else NOBODY


@kernel
def _marking_spot(world: World, book: Playbook, man: int) -> Vec:
    tactics, opponent = book.tactics, world.players[man]
    home, ball = world.homes[world.me.slot], world.race.point
    stand = opponent.pos + opponent.vel * tactics.mark_foresight
    goalward, ballward = with_length(OUR_GOAL - stand, 1.0), with_length(ball - stand, 1.0)
    if book.roles[world.me.slot] > Role.SIDE_BACK or ball.real < tactics.box_defence_x:
        spot = (
            stand
            + goalward * (TIGHT_GAP_SHARE * tactics.mark_gap)
            + ballward * tactics.mark_ball_side
        )
        if book.roles[world.me.slot] > Role.SIDE_BACK:
            return spot
        return complex(max(spot.real, min(home.real, ball.real) - tactics.line_drop), spot.imag)
    spot = stand + (goalward - 1.0) * tactics.mark_gap + ballward * (0.5 * tactics.mark_ball_side)
    x = clamp(spot.real, home.real - tactics.line_drop, home.real + tactics.line_advance)
    return complex(x, spot.imag)


@kernel
def defensive_target(mind: Mind, book: Playbook, blocker: int) -> Vec:
    """Where to stand: by the assigned attacker, or else at home."""
    world, plan = mind.world, mind.plan
    if (
        world.game.tick - plan.marking_tick >= RETHINK_CYCLES
        or plan.marking == world.race.opponent != NOBODY
    ):
        plan.marking, plan.marking_tick = _choose_man(mind, book.tactics, blocker), world.game.tick
    mind.choice.task = Task.POSITION if plan.marking == NOBODY else Task.MARK
    if plan.marking == NOBODY:
        return world.homes[world.me.slot]
    return _marking_spot(world, book, plan.marking)


@kernel
def take_up(mind: Mind, book: Playbook, target: Vec) -> None:
    """Go to a defensive position, as fast as the danger asks."""
    world = mind.world
    pos, role, ball = world.players[world.me.slot].pos, book.roles[world.me.slot], world.race.point
    urgency = clamp(length(target - pos) * book.tactics.defence_effort, 0.0, MAX_JOG_URGENCY)
    alert = length(target - ball) < ALERT_RANGE
    needed = pos.real > target.real + CAUGHT_UPFIELD or ball.real < book.tactics.box_defence_x
    if role <= Role.SIDE_BACK and needed:
        urgency = 1.0
    elif role <= Role.OFFENSIVE_HALF and alert and needed:
        urgency = SPRINT_URGENCY
    elif role >= Role.SIDE_FORWARD or not alert:
        urgency *= IDLE_URGENCY_SHARE
    tolerance = max(MIN_TOLERANCE, book.tactics.slack * world.me.ball_dist)
    run_to(mind, target, tolerance, paced_power(mind, book.tactics, urgency), ball)
