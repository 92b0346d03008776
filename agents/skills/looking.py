"""View width and neck: keep the ball in sight, and spend the rest on what is stalest."""

import math

from touchline.agents.mind import Mind, Task
from touchline.agents.world.model import (
    FORGOTTEN_AGE,
    NOBODY,
    SECTOR_WIDTH,
    SECTORS,
    Possession,
    World,
)
from touchline.runtime.game.geometry import Vec, clamp, dot, length, wrap
from touchline.runtime.game.modes import Call
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

NARROW_ANGLE = 60.0  # degrees of view for each cycle of a width's period
NARROW_WITHIN = 18.0  # m from the ball
NORMAL_WITHIN = 40.0
GOALIE_NARROW_WITHIN = 30.0
EDGE_MARGIN = 12.0  # degrees between the ball and the edge of the view
STALE_AGE = 12  # cycles after which an older belief is no more interesting
SECTOR_INTEREST = 0.12  # of an empty sector, beside a player's 1
INTEREST_RANGE = 18.0  # m at which a player's interest has halved
AHEAD_INTEREST = 2.0  # for the ball holder, of players towards the goal
FOCUS_INTEREST = 4.0  # of the marked opponent, and of their goalie near the goal
SHOOTING_X = 30.0
SURE_VARIANCE = 0.03  # m^2: a ball known this well may be left unwatched for a cycle
STALE_BALL_AGE = 2  # cycles
ABOUT_TO_RECEIVE = 3  # cycles
LEVEL_WITH = 3.0  # m behind the ball holder that still count as ahead
KICK_SWERVE = 1.5  # m that a kick may move the ball across the view in a cycle
ARCTANGENT_BULGE = 15.64  # degrees: fits a parabola to the arctangent over 0..1


@kernel
def rough_direction(vector: Vec) -> float:
    """Within 0.3 degrees of `direction`, and several times faster."""
    x, y = abs(vector.real), abs(vector.imag)
    ratio = min(x, y) / max(x, y, 1e-9)
    angle = ratio * (45.0 + ARCTANGENT_BULGE * (1.0 - ratio))
    angle = 90.0 - angle if y > x else angle
    return math.copysign(180.0 - angle if vector.real < 0.0 else angle, vector.imag)


@kernel
def _sector(angle: float) -> int:
    return int((angle + 720.0) * (1.0 / SECTOR_WIDTH)) % SECTORS


@kernel
def note_view(world: World) -> None:
    """Remember which directions this cycle's see covered."""
    sectors = int(NARROW_ANGLE / SECTOR_WIDTH) * world.me.view_width
    first = _sector(world.me.body + world.me.neck + (1 - sectors) * 0.5 * SECTOR_WIDTH)
    for step in range(sectors):
        world.sector_ticks[(first + step) % SECTORS] = world.game.tick


@kernel
def _choose_width(mind: Mind, ball_bearing: float) -> int:
    world = mind.world
    me = world.me
    distance = min(me.ball_dist, length(world.race.point - mind.act.next_pos))
    near = GOALIE_NARROW_WITHIN if world.players[me.slot].goalie else NARROW_WITHIN
    width = 1 if distance < near else 2 if distance < NORMAL_WITHIN else 3
    if world.ball.missing:
        width = min(width, 2)
    elif world.game.mode != Call.PLAY_ON and world.game.mode != Call.PENALTY_TAKEN:
        width = max(width, 2)
    # A ball over the shoulder needs a wider view, unless it is close enough to feel.
    if me.ball_dist > world.rules.server.visible_distance and mind.choice.task != Task.INTERCEPT:
        beyond_neck = abs(ball_bearing) - world.rules.server.maxneckang + 0.5 * EDGE_MARGIN
        width = max(width, min(math.ceil(beyond_neck / (0.5 * NARROW_ANGLE)), 3))
    # A see is due as soon as the period has passed, so a narrower view costs no wait.
    return width if me.sight_age == 0 else min(max(width, me.sight_age + 1), me.view_width)


@kernel
def _must_watch_ball(mind: Mind, width: int) -> bool:
    world = mind.world
    ball, race = world.ball, world.race
    if ball.missing:
        return False
    if world.me.kickable and ball.within_reach_of == NOBODY:
        return False  # it goes where we send it
    if ball.seen_age >= STALE_BALL_AGE:
        return True
    if width > 1 or ball.vel_age >= STALE_BALL_AGE:
        felt = world.me.ball_dist <= world.rules.server.visible_distance
        return world.game.mode == Call.PLAY_ON or not felt
    if min(race.opponent_cycles, race.mate_cycles) <= 1:
        told = race.opponent_cycles > 1 and ball.age == 0
        return not told or ball.seen_age >= 1
    return race.mine <= ABOUT_TO_RECEIVE and ball.pos_variance + ball.vel_variance > SURE_VARIANCE


@kernel
def _weigh_sectors(mind: Mind) -> None:
    world, interest = mind.world, mind.workspace.interest
    searching = world.ball.missing
    for sector in range(SECTORS):
        age = world.game.tick - world.sector_ticks[sector]
        interest[sector] = SECTOR_INTEREST * (age * age if searching else min(age + 1, STALE_AGE))
    if searching:
        return
    origin = mind.act.next_pos
    receiving = world.possession == Possession.OURS and world.race.mine <= world.race.mate_cycles
    for slot in range(PLAYERS):
        player = world.players[slot]
        forgotten = slot >= TEAM_SIZE and player.age > FORGOTTEN_AGE
        if slot == world.me.slot or player.missing or player.sent_off or forgotten:
            continue
        offset = player.pos - origin
        weight = min(player.age + 1, STALE_AGE) / (1.0 + dot(offset, offset) / INTEREST_RANGE**2)
        if slot == mind.plan.marking or (receiving and player.goalie and origin.real > SHOOTING_X):
            weight *= FOCUS_INTEREST
        elif receiving and offset.real > -LEVEL_WITH:
            weight *= AHEAD_INTEREST
        interest[_sector(rough_direction(offset))] += weight


@kernel
def look(mind: Mind) -> None:
    """Order the view width and the neck, once the body's command is known."""
    world, act = mind.world, mind.act
    me, server, ball = world.me, world.rules.server, world.ball
    body = me.body + act.turn
    ball_next = ball.pos + ball.vel + act.ball_push
    ball_bearing = wrap(rough_direction(ball_next - act.next_pos) - body)
    width = _choose_width(mind, ball_bearing)
    if width != me.view_width:
        order(mind.orders, Verb.CHANGE_VIEW, float(width), 0.0)
    if me.sight_age + 1 < width:
        return  # no see next cycle, so the neck can wait

    half = 0.5 * NARROW_ANGLE * width
    low, high = server.minneckang, server.maxneckang
    if _must_watch_ball(mind, width) and abs(ball_bearing) < high + half:
        doubt = EDGE_MARGIN
        if ball.within_reach_of != NOBODY:
            doubt += math.degrees(KICK_SWERVE / max(me.ball_dist, 1.0))
        slack = max(half - doubt, 0.0)
        low, high = clamp(ball_bearing - slack, low, high), clamp(ball_bearing + slack, low, high)
    neck = 0.5 * (low + high)
    if high - low >= SECTOR_WIDTH:
        _weigh_sectors(mind)
        neck = _most_interesting(mind, body, low, high, half)
    act.neck_turn = math.floor(neck - me.neck + 0.5)
    if act.neck_turn != 0.0:
        order(mind.orders, Verb.TURN_NECK, act.neck_turn, 0.0)


@kernel
def _most_interesting(mind: Mind, body: float, low: float, high: float, half: float) -> float:
    """The neck angle within `low`..`high` whose view holds the most interest."""
    interest, sectors = mind.workspace.interest, int(2.0 * half / SECTOR_WIDTH)
    first = _sector(body + low - half + 0.5 * SECTOR_WIDTH)
    total = 0.0
    for step in range(sectors):
        total += interest[(first + step) % SECTORS]
    best, best_total = 0, total
    for step in range(int((high - low) / SECTOR_WIDTH + 0.5)):
        total += interest[(first + step + sectors) % SECTORS] - interest[(first + step) % SECTORS]
        if total > best_total:
            best, best_total = step + 1, total
    aligned = wrap((first + best) * SECTOR_WIDTH + half - body)
    return clamp(aligned, low, high)
