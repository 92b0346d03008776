"""Tracking the other 21 players.

Numbers cannot be read from afar, but a see message lists players in a fixed order. So the seen
players are aligned with the slots, keeping that order, at the least total distance.
"""

import math

from touchline.agents.mind import Workspace
from touchline.agents.world.ball import DIST_ERROR_RATE, POSITION_ERROR
from touchline.agents.world.localise import seen_direction
from touchline.agents.world.model import FORGOTTEN_AGE, NEVER, THEIR_GOAL, Tracked, World
from touchline.runtime.game.geometry import Vec, capped, clamp, dot, length, with_length
from touchline.runtime.game.percept import SeenPlayer, Sight, Team
from touchline.runtime.game.pitch import CENTRE_CIRCLE_RADIUS, LEFT, PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import inlined, kernel

HEADING_LIFETIME = 3  # cycles
DRIFT_HOME_AGE = 5  # an unseen teammate is then assumed to head for his place
DRIFT_HOME_SPEED = 0.5  # m per cycle
WANDER_SPEED = 0.5  # m per cycle: how fast a position's doubt grows
MAX_WANDER = 15.0  # m
DOUBT_COST = 0.25  # per metre of doubt: prefer to explain a sight by a fresh belief
KEEPER_GUESS_AGE = 15
KEEPER_GUESS_DEPTH = 4.0  # m
PREDICTION_TRUST = 0.6
PLAYER_DOUBT, BALL_DOUBT = 1.0, 0.5  # m inside the view at which an absence is believed


@kernel
def predict_players(world: World) -> None:
    for slot in range(PLAYERS):
        if slot == world.me.slot:
            continue
        player = world.players[slot]
        player.age = NEVER if player.sent_off else player.age + 1
        player.frozen = max(player.frozen - 1, 0)
        if player.age <= HEADING_LIFETIME:
            player.pos += player.vel
            player.vel *= player.ability.decay
        else:
            player.vel, player.heading = 0j, 0j
            if slot < TEAM_SIZE and player.age > DRIFT_HOME_AGE:
                player.pos += capped(world.homes[slot] - player.pos, DRIFT_HOME_SPEED)
    # An unseen goalie is not gone: he stands between the ball and his goal.
    keeper = world.players[world.their_goalie]
    if KEEPER_GUESS_AGE < keeper.age < NEVER or (keeper.missing and keeper.age < NEVER):
        keeper.pos = THEIR_GOAL + with_length(world.ball.pos - THEIR_GOAL, KEEPER_GUESS_DEPTH)
        keeper.age, keeper.missing = min(keeper.age, FORGOTTEN_AGE - 1), False


@kernel
def _slot_at(world: World, rank: int) -> int:
    """The slot of the player whom a see message would list in place `rank`."""
    return rank if world.game.side == LEFT else (rank + TEAM_SIZE) % PLAYERS


@kernel
def _bound_ranks(world: World, sight: Sight, space: Workspace) -> None:
    """Fill the lowest and highest rank that each seen player can have."""
    previous = -1
    for index in range(sight.player_count):
        seen = sight.players[index]
        low, high = 0, PLAYERS - 1
        if seen.team != Team.UNKNOWN:
            low = 0 if (seen.team == Team.OUR) == (world.game.side == LEFT) else TEAM_SIZE
            high = low + TEAM_SIZE - 1
            if 1 <= seen.unum <= TEAM_SIZE:
                low = high = low + seen.unum - 1
        previous = min(max(low, previous + 1), high)
        space.lowest[index], space.highest[index] = previous, high
    following = PLAYERS
    for index in range(sight.player_count - 1, -1, -1):
        following = max(min(space.highest[index], following - 1), space.lowest[index])
        space.highest[index] = following


@kernel
def _align(world: World, sight: Sight, space: Workspace) -> None:
    """Dynamic programming: `costs[index, rank]` is the best total with `index` at or below `rank`,
    and `links` holds the rank that it then takes."""
    for index in range(sight.player_count):
        best, best_rank = math.inf, space.lowest[index]
        sight_doubt = 1.0 + DIST_ERROR_RATE * sight.players[index].dist
        for rank in range(space.lowest[index], space.highest[index] + 1):
            slot = _slot_at(world, rank)
            player = world.players[slot]
            doubt = sight_doubt + min(WANDER_SPEED * player.age, MAX_WANDER)
            gap = player.pos - space.spots[index]
            cost = dot(gap, gap) / (doubt * doubt) + DOUBT_COST * doubt
            if slot == world.me.slot or player.sent_off:
                cost = float(NEVER * NEVER)
            if index > 0:
                before = max(min(rank - 1, space.highest[index - 1]), space.lowest[index - 1])
                cost += space.costs[(index - 1) * PLAYERS + before]
            if cost < best:
                best, best_rank = cost, rank
            space.costs[index * PLAYERS + rank] = best
            space.links[index * PLAYERS + rank] = best_rank


@inlined
def _see_player(world: World, player: Tracked, seen: SeenPlayer, face: Vec) -> None:
    myself = world.players[world.me.slot]
    ray = face * seen_direction(seen.dir)
    dist, error = seen.dist, POSITION_ERROR + DIST_ERROR_RATE * seen.dist
    if seen.has_change and dist > 0.0:
        relative = complex(seen.dist_change, math.radians(seen.dir_change) * dist)
        vel = capped(myself.vel + relative * ray, player.ability.top_speed * player.ability.decay)
        player.heading = face * seen_direction(seen.body_dir)
        if player.age == 1:  # the velocity tells the step just taken, dash included
            player.pos += (vel - player.vel) * (1.0 / player.ability.decay)
        player.vel = vel
    elif player.age > 1:
        player.heading = 0j
    if player.age <= HEADING_LIFETIME:
        expected = clamp(dot(player.pos - myself.pos, ray), dist - error, dist + error)
        dist += PREDICTION_TRUST * (expected - dist)
    player.pos = myself.pos + ray * dist
    player.age, player.missing = 0, False
    if seen.unum > 0:
        player.goalie = seen.goalie
    if seen.tackling and player.frozen == 0:
        player.frozen = world.rules.server.tackle_cycles - 2
    elif seen.in_view and not seen.tackling:
        player.frozen = 0


@kernel
def see_players(world: World, sight: Sight, face: Vec, space: Workspace) -> None:
    origin = world.players[world.me.slot].pos
    for index in range(sight.player_count):
        seen = sight.players[index]
        space.spots[index] = origin + face * seen_direction(seen.dir) * seen.dist
    _bound_ranks(world, sight, space)
    _align(world, sight, space)
    rank = PLAYERS
    for index in range(sight.player_count - 1, -1, -1):
        limit = max(min(rank - 1, space.highest[index]), space.lowest[index])
        rank = space.links[index * PLAYERS + limit]
        slot = _slot_at(world, rank)
        if slot != world.me.slot:
            _see_player(world, world.players[slot], sight.players[index], face)
            if slot >= TEAM_SIZE and sight.players[index].goalie:
                world.their_goalie = slot


@kernel
def ignore_bystanders(world: World) -> None:
    """In a shoot-out, those who wait in the centre circle may not play the ball."""
    for slot in range(PLAYERS):
        if (
            slot != world.me.slot
            and length(world.players[slot].pos) < CENTRE_CIRCLE_RADIUS + PLAYER_DOUBT
        ):
            world.players[slot].age = NEVER


@kernel
def should_have_seen(offset: Vec, face: Vec, half_view: Vec, doubt: float) -> bool:
    """Whether all within `doubt` of `offset` lies in a view cone with its edge at `half_view`."""
    local = offset * face.conjugate()
    return local.real * half_view.imag - abs(local.imag) * half_view.real > doubt


@kernel
def notice_absences(world: World, face: Vec, half_view: Vec) -> None:
    """Mark what should have been in view and was not."""
    origin = world.players[world.me.slot].pos
    for slot in range(PLAYERS):
        player = world.players[slot]
        if 0 < player.age < FORGOTTEN_AGE and not player.missing:
            player.missing = should_have_seen(player.pos - origin, face, half_view, PLAYER_DOUBT)
    ball = world.ball
    if ball.seen_age > 0:
        offset = ball.pos - origin
        felt = length(offset) < world.rules.server.visible_distance - BALL_DOUBT
        ball.missing = ball.missing or felt or should_have_seen(offset, face, half_view, BALL_DOUBT)
