"""One cycle's motion: dashes, speed limits, noise and the goal posts."""

import math

from touchline.arena.physics.angles import unit, wrap_radians
from touchline.arena.state import HIT_POST, Arena, Ball, Leg, Player, roster_of
from touchline.runtime.game.chance import polar_noise, uniform
from touchline.runtime.game.geometry import Vec, capped, clamp, dot, length, with_length
from touchline.runtime.game.motion import dash_direction_rate, leg_rotation
from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.pitch import HALF_LENGTH
from touchline.runtime.jit.decorators import kernel

POST_RADIUS = 0.06
MIN_DASH_COST = 1e-5


@kernel
def _leg_cost(leg: Leg) -> float:
    if not leg.dashing:
        return 0.0
    return -leg.power if leg.power < 0.0 else leg.power * 0.5


@kernel
def _leg_push(rules: Rules, player: Player, leg: Leg, cost: float) -> Vec:
    """The acceleration that `cost` units of stamina buy."""
    server = rules.server
    power = -cost if leg.power < 0.0 else cost * 2.0
    power = clamp(power, server.min_dash_power, server.max_dash_power)
    size = player.effort * power * dash_direction_rate(server, leg.angle)
    size *= rules.types[player.type_id].dash_power_rate
    return size * unit(wrap_radians(player.body + math.radians(leg.angle)))


@kernel
def run(arena: Arena, player: Player) -> None:
    """Turn this cycle's dash into acceleration and rotation, and pay for it."""
    rules, left, right = arena.rules, player.left_leg, player.right_leg
    kind = rules.types[player.type_id]
    player.counts.dash += 1
    left_cost, right_cost = _leg_cost(left), _leg_cost(right)
    if left_cost + right_cost < MIN_DASH_COST:
        return
    cost = min(left_cost + right_cost, player.stamina + kind.extra_stamina)
    player.stamina = max(0.0, player.stamina - cost)
    # The right share is taken from the left one already cut, so an exhausted player veers.
    left_cost = cost * left_cost / (left_cost + right_cost)
    right_cost = cost * right_cost / (left_cost + right_cost) if cost > 0.0 else 0.0
    left_vel = right_vel = player.vel + _leg_push(rules, player, left, left_cost)
    if right_cost != left_cost or right.power != left.power or right.angle != left.angle:
        right_vel = player.vel + _leg_push(rules, player, right, right_cost)
    player.accel = (left_vel + right_vel) * 0.5 - player.vel
    if left.dashing and left_vel != right_vel:  # a lone right leg does not turn the body
        ahead, noise = unit(player.body), rules.server.player_rand
        spin = math.radians(leg_rotation(kind, dot(ahead, left_vel), dot(ahead, right_vel)))
        spin *= 1.0 + uniform(arena.chance, -noise, noise)
        player.next_body = wrap_radians(player.body + spin)


@kernel
def _next_velocity(
    arena: Arena, vel: Vec, accel: Vec, max_accel: float, max_speed: float, noise: float
) -> Vec:
    if accel != 0j:
        vel = capped(vel + capped(accel, max_accel), max_speed)
    if vel != 0j:
        vel += polar_noise(arena.chance, noise * length(vel))
    return vel


@kernel
def _reflected(vector: Vec, normal: Vec) -> Vec:
    return vector - normal * (2.0 * dot(vector, normal))


@kernel
def _past_posts(pos: Vec, vel: Vec, radius: float, goal_width: float) -> tuple[Vec, Vec, bool]:
    """Position and velocity after a step that may bounce off a post, and whether it did."""
    reach = radius + POST_RADIUS
    middle = pos + vel * 0.5
    post = complex(
        math.copysign(HALF_LENGTH - POST_RADIUS, middle.real),
        math.copysign(goal_width * 0.5 + POST_RADIUS, middle.imag),
    )
    overlapping = length(pos - post) < reach
    if overlapping:
        normal = with_length(pos - post, 1.0)
        pos, vel = post + normal * reach, _reflected(vel, normal)
    # Solve |pos + share * vel - post| = reach for the share of the step before the impact.
    closing, speed2 = dot(post - pos, vel), dot(vel, vel)
    slack = closing * closing - speed2 * (dot(pos - post, pos - post) - reach * reach)
    if closing > 0.0 and slack > 0.0:
        share = (closing - math.sqrt(slack)) / speed2
        if share <= 1.0:
            impact = pos + vel * share
            vel = _reflected(vel, with_length(impact - post, 1.0))
            return impact + vel * (1.0 - share), vel, True
    return pos + vel, vel, overlapping


@kernel
def _travel(mover: Ball | Player, vel: Vec, decay: float, goal_width: float) -> bool:
    """Move at `vel` and slow down; return whether a post was hit."""
    hit_post = False
    if abs(mover.pos.real) + abs(vel.real) + mover.radius < HALF_LENGTH - 2.0 * POST_RADIUS:
        mover.pos += vel
    else:
        mover.pos, vel, hit_post = _past_posts(mover.pos, vel, mover.radius, goal_width)
    mover.vel = vel * decay
    mover.accel = 0j
    return hit_post


@kernel
def move_all(arena: Arena) -> None:
    """Move the ball and the players by one cycle. They may overlap afterwards."""
    server, ball = arena.rules.server, arena.ball
    vel = _next_velocity(
        arena, ball.vel, ball.accel, server.ball_accel_max, server.ball_speed_max, server.ball_rand
    )
    _travel(ball, vel, server.ball_decay, server.goal_width)
    max_accel, noise = server.player_accel_max, server.player_rand
    for seat in roster_of(arena):
        player = arena.players[seat]
        if player.present:
            kind = arena.rules.types[player.type_id]
            max_speed = kind.player_speed_max
            vel = _next_velocity(arena, player.vel, player.accel, max_accel, max_speed, noise)
            if _travel(player, vel, kind.player_decay, server.goal_width):
                player.events |= HIT_POST
    arena.jostled = True
