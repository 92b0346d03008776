"""Tracking the ball with a small Kalman filter.

Sight is sharp across the line of view and coarse along it, so the two are corrected apart.
"""

import math

from touchline.agents.mind import Act
from touchline.agents.world.localise import seen_direction
from touchline.agents.world.model import NEVER, NOBODY, OURS, THEIRS, UNKNOWN_VARIANCE, Ball, World
from touchline.runtime.game.geometry import Vec, capped, direction, dot, length, with_length, wrap
from touchline.runtime.game.modes import Call
from touchline.runtime.game.motion import kick_rate
from touchline.runtime.game.percept import Body, SeenBall
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

# The largest errors of a see message; the rates are per metre of distance.
DIST_ERROR_RATE = 0.051
DIR_ERROR_RATE = 0.011
DIST_CHANGE_ERROR_RATE = 0.01
DIR_CHANGE_ERROR_RATE = 0.001
POSITION_ERROR = 0.06  # m, at any distance
VELOCITY_ERROR = 0.015  # m per cycle, at any distance
SURPRISE_DEVIATIONS = 2.5
TOUCH_VARIANCE = 0.5  # what an unseen kick may do
OWN_KICK_VARIANCE = 0.003
NOISE_VARIANCE_SHARE = 1.0 / 6.0  # of the square of the server's noise limit, per axis
HEARD_POSITION_SHARE = 4.0  # a reported position's variance, per unit of its velocity's
COLLISION_REBOUND = -0.1
KICKABLE_DOUBT = 0.04  # m
TOUCH_DOUBT = 0.15  # m
PASSING_SHOT_SPEED = 1.4  # m per cycle: a teammate who plays a faster ball will say so
MAX_TRAIL_AGE = 3  # cycles between two sights that still give a velocity


@kernel
def predict_ball(world: World, body: Body, act: Act) -> None:
    """Move the belief on by one cycle."""
    ball, server, me = world.ball, world.rules.server, world.me
    if act.kicks and body.counts.kick != me.counts.kick:
        ball.vel = capped(ball.vel + act.ball_push, server.ball_speed_max)
        ball.vel_variance += OWN_KICK_VARIANCE
        ball.last_touch = OURS
    elif act.kicks or act.tackles:
        ball.vel_variance += TOUCH_VARIANCE
    elif world.game.mode != Call.PLAY_ON and world.game.mode != Call.PENALTY_TAKEN:
        ball.vel = 0j
    noise = server.ball_rand * server.ball_rand * dot(ball.vel, ball.vel) * NOISE_VARIANCE_SHARE
    ball.pos += ball.vel
    ball.vel *= server.ball_decay
    ball.vel_variance += noise
    ball.pos_variance += 2.0 * ball.vel_variance  # twice, as the two errors go together
    ball.age += 1
    ball.vel_age += 1
    ball.seen_age += 1
    if body.hit_ball:
        centre = world.players[me.slot].pos
        touching = world.rules.types[me.type_id].player_size + server.ball_size
        ball.pos = centre + with_length(ball.pos - centre, touching)
        ball.vel *= COLLISION_REBOUND


@kernel
def allow_for_touch(ball: Ball) -> None:
    """Somebody could play the ball last cycle, so the prediction is in doubt."""
    if ball.within_reach_of != NOBODY:
        ball.pos_variance += TOUCH_VARIANCE
        ball.vel_variance += TOUCH_VARIANCE


@kernel
def _correct(miss: Vec, variance: float, along: float, across: float) -> tuple[Vec, float, bool]:
    """The correction for an innovation `miss`, the new variance, and whether it was a surprise.

    The real axis is the line of view; `along` and `across` are the measurement's largest errors.
    """
    doubt = SURPRISE_DEVIATIONS * math.sqrt(variance)
    surprise = abs(miss.real) > along + doubt or abs(miss.imag) > across + doubt
    prior = UNKNOWN_VARIANCE if surprise else variance
    # An error that is uniform within a limit has a third of its square as variance.
    gain_along = prior / (prior + along * along / 3.0)
    gain_across = prior / (prior + across * across / 3.0)
    correction = complex(miss.real * gain_along, miss.imag * gain_across)
    return correction, prior * (1.0 - gain_along), surprise


@kernel
def see_ball(world: World, seen: SeenBall, face: Vec) -> None:
    ball, player = world.ball, world.players[world.me.slot]
    ray = face * seen_direction(seen.dir)
    measured = player.pos + ray * seen.dist
    along = POSITION_ERROR + DIST_ERROR_RATE * seen.dist
    across = POSITION_ERROR + DIR_ERROR_RATE * seen.dist
    miss = (measured - ball.pos) * ray.conjugate()
    shift, ball.pos_variance, surprise = _correct(miss, ball.pos_variance, along, across)
    ball.pos += shift * ray

    if seen.has_change and seen.dist > 0.0:
        dist = length(ball.pos - player.pos)
        relative = complex(seen.dist_change / seen.dist, math.radians(seen.dir_change)) * dist
        miss = relative + (player.vel - ball.vel) * ray.conjugate()
        error = VELOCITY_ERROR + length(relative) * 0.5 * along / seen.dist
        along, across = error + DIST_CHANGE_ERROR_RATE * dist, error + DIR_CHANGE_ERROR_RATE * dist
        shift, ball.vel_variance, _ = _correct(miss, ball.vel_variance, along, across)
        ball.vel += shift * ray
        ball.vel_age = 0
    elif surprise or ball.vel_variance > TOUCH_VARIANCE:
        _guess_velocity(world, along)
    ball.seen_pos, ball.seen_age, ball.age, ball.missing = ball.pos, 0, 0, False


@kernel
def _guess_velocity(world: World, error: float) -> None:
    """From two positions, each up to `error` off, where the message gave no velocity."""
    ball, server = world.ball, world.rules.server
    moved = ball.pos - ball.seen_pos
    cycles = max(ball.seen_age, 1)
    plausible = length(moved) < server.ball_speed_max * cycles + 2.0 * error
    if cycles <= MAX_TRAIL_AGE and plausible and length(moved) > error:
        ball.vel = capped(moved * (server.ball_decay / cycles), server.ball_speed_max)
        ball.vel_variance = (error / cycles) ** 2
        ball.vel_age = 1
    else:
        ball.vel, ball.vel_variance = 0j, TOUCH_VARIANCE


@kernel
def place_ball(ball: Ball, pos: Vec, vel: Vec, variance: float) -> None:
    ball.pos, ball.vel = pos, vel
    ball.pos_variance, ball.vel_variance = HEARD_POSITION_SHARE * variance, variance
    ball.age, ball.vel_age, ball.missing = 0, 0, False


@kernel
def relate_self_to_ball(world: World) -> None:
    ball, me = world.ball, world.me
    player = world.players[me.slot]
    offset = ball.pos - player.pos
    me.ball_dist = length(offset)
    me.kickable = me.ball_dist < player.ability.kickable - KICKABLE_DOUBT and not ball.missing
    me.kickable = me.kickable and ball.age < NEVER
    if me.ball_dist < world.rules.server.visible_distance:
        me.ball_bearing = wrap(direction(offset) - me.body)
        kind = world.rules.types[me.type_id]
        me.kick_rate = kick_rate(world.rules.server, kind, me.ball_dist, me.ball_bearing)


@kernel
def relate_to_ball(world: World) -> None:
    """Work out who can play the ball now."""
    relate_self_to_ball(world)
    ball, me = world.ball, world.me
    # From afar, the errors of both positions hide whether a player is in reach.
    doubt = TOUCH_DOUBT + 0.5 * DIST_ERROR_RATE * me.ball_dist
    ball.within_reach_of = NOBODY
    for slot in range(PLAYERS):
        other = world.players[slot]
        gap, reach = other.pos - ball.pos, other.ability.kickable + doubt
        if dot(gap, gap) < reach * reach and slot != me.slot and other.age <= MAX_TRAIL_AGE:
            ball.within_reach_of = slot
    if ball.within_reach_of >= TEAM_SIZE:
        ball.last_touch = THEIRS
    elif ball.within_reach_of != NOBODY and length(ball.vel) < PASSING_SHOT_SPEED:
        ball.last_touch = OURS
