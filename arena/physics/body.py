"""The commands that use the body: dash, turn, kick, tackle, catch and move.

Each changes the player and the ball, and reports a `Play` for the referee to judge.
"""

import math
from enum import IntEnum

import numpy as np

from touchline.arena.physics.angles import heading, unit, wrap_radians
from touchline.arena.state import (
    CATCH_MISSED,
    CAUGHT,
    KICK_MISSED,
    KICKED,
    NOBODY,
    TACKLE_MISSED,
    TACKLED,
    Arena,
    Leg,
    Player,
)
from touchline.runtime.game.chance import draw, polar_noise, uniform
from touchline.runtime.game.geometry import Vec, clamp, direction, dot, length, with_length
from touchline.runtime.game.modes import Call, is_offence, is_shoot_out
from touchline.runtime.game.motion import (
    kick_efficiency,
    kickable_area,
    tackle_acceleration,
    tackle_probability,
    turn_inertia,
)
from touchline.runtime.game.parameters import ServerParam
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import kernel


class Play(IntEnum):
    NOTHING = 0
    MOVE = 1
    MISS = 2  # a kick or tackle that did not reach the ball
    KICK = 3
    TACKLE = 4
    FOUL_TACKLE = 5
    CATCH = 6
    PARRY = 7


@kernel
def clock_stands(mode: int) -> bool:
    return mode <= Call.TIME_OVER or mode == Call.GOAL or is_offence(mode)


@kernel
def can_kick(arena: Arena, player: Player) -> bool:
    gap = arena.ball.pos - player.pos
    reach = kickable_area(arena.rules.server, arena.rules.types[player.type_id])
    return player.present and dot(gap, gap) <= reach * reach


@kernel
def _moment(server: ServerParam, degrees: float) -> float:
    return math.radians(clamp(degrees, server.minmoment, server.maxmoment))


@kernel
def _use_legs(player: Player) -> None:
    player.busy = player.left_leg.used = player.right_leg.used = True


@kernel
def dash(arena: Arena, player: Player, leg: Leg, power: float, angle: float) -> None:
    """Set one leg going. It pushes at the step."""
    if leg.used:
        return
    server = arena.rules.server
    leg.used = leg.dashing = player.busy = True
    player.dashed_at = arena.steps
    leg.power = clamp(power, server.min_dash_power, server.max_dash_power)
    leg.angle = clamp(angle, server.min_dash_angle, server.max_dash_angle)
    if server.dash_angle_step > 0.0:
        leg.angle = server.dash_angle_step * np.rint(leg.angle / server.dash_angle_step)


@kernel
def turn(arena: Arena, player: Player, moment: float) -> None:
    server, kind = arena.rules.server, arena.rules.types[player.type_id]
    _use_legs(player)
    player.counts.turn += 1
    noise = 1.0 + uniform(arena.chance, -server.player_rand, server.player_rand)
    turned = noise * _moment(server, moment) / turn_inertia(kind, length(player.vel))
    player.next_body = wrap_radians(player.body + turned)


@kernel
def _strike(arena: Arena, accel: Vec, noise: float, awkwardness: float) -> None:
    """Push the ball. The noise grows with the ball's speed and the stroke's awkwardness."""
    server, ball = arena.rules.server, arena.ball
    pace = 0.5 * length(ball.vel) / (server.ball_speed_max * server.ball_decay)
    accel += polar_noise(arena.chance, noise * (1.0 + awkwardness + pace))
    ball.accel += accel
    arena.kick_force = length(accel)
    arena.holder = NOBODY


@kernel
def kick(arena: Arena, player: Player, power: float, angle: float) -> Play:
    server, kind = arena.rules.server, arena.rules.types[player.type_id]
    player.busy = True
    player.kicked_at = arena.steps
    player.events |= KICKED
    if clock_stands(arena.mode) or not can_kick(arena, player):
        player.events |= KICK_MISSED
        return Play.NOTHING if clock_stands(arena.mode) else Play.MISS
    player.counts.kick += 1
    power = clamp(power, server.minpower, server.maxpower)
    gap = arena.ball.pos - player.pos
    bearing = wrap_radians(heading(gap) - player.body)
    efficiency = kick_efficiency(server, kind, length(gap), bearing)
    accel = power * kind.kick_power_rate * efficiency * unit(player.body + _moment(server, angle))
    _strike(arena, accel, kind.kick_rand * power / server.maxpower, 1.0 - efficiency)
    return Play.KICK


@kernel
def _opponent_can_kick(arena: Arena, side: int) -> bool:
    for seat in range(PLAYERS):
        if arena.players[seat].side != side and can_kick(arena, arena.players[seat]):
            return True
    return False


@kernel
def tackle(arena: Arena, player: Player, angle: float, foul: bool) -> Play:
    server, kind = arena.rules.server, arena.rules.types[player.type_id]
    _use_legs(player)
    player.tackle_cycles = server.tackle_cycles
    player.counts.tackle += 1
    foul = foul and _opponent_can_kick(arena, player.side)
    ball = (arena.ball.pos - player.pos) * unit(-player.body)
    chance = tackle_probability(server, ball, foul)
    if chance > 0.0:
        player.events |= TACKLED
    if draw(arena.chance) >= chance:
        player.events |= TACKLE_MISSED
        out_of_play = ball.real <= 0.0 and server.tackle_back_dist == 0.0
        return Play.NOTHING if out_of_play else Play.MISS
    # rcssserver lets a tackle through during a catch fault, alone among the stoppages.
    if clock_stands(arena.mode) and arena.mode != Call.CATCH_FAULT:
        return Play.NOTHING
    if foul:
        player.tackle_cycles = 0
    moment = _moment(server, angle)
    size = tackle_acceleration(server, math.degrees(moment), direction(ball))
    noise = kind.kick_rand * server.tackle_rand_factor
    _strike(arena, size * unit(player.body + moment), noise, 0.5 * chance)
    return Play.FOUL_TACKLE if foul else Play.TACKLE


@kernel
def catch(arena: Arena, player: Player, angle: float) -> Play:
    server, kind, ball = arena.rules.server, arena.rules.types[player.type_id], arena.ball
    player.busy = True
    player.events |= CAUGHT | CATCH_MISSED
    in_play = arena.mode == Call.PLAY_ON or is_shoot_out(arena.mode)
    if not player.goalie or not in_play or arena.steps - player.caught_at < server.catch_ban_cycle:
        return Play.NOTHING
    player.caught_at = arena.steps
    angle = clamp(angle, server.min_catch_angle, server.max_catch_angle)
    arms, gap = unit(player.body + _moment(server, angle)), ball.pos - player.pos
    along, across = (gap * arms.conjugate()).real, (gap * arms.conjugate()).imag
    stretch = server.catchable_area_l * (kind.catchable_area_l_stretch - 1.0)
    spare = server.catchable_area_l + stretch - along
    if along < 0.0 or spare < 0.0 or abs(across) > server.catchable_area_w * 0.5:
        return Play.NOTHING
    player.counts.catch += 1
    player.moves_since_catch = 0
    grip = spare / (2.0 * stretch) if spare < 2.0 * stretch else 1.0
    if draw(arena.chance) >= server.catch_probability * grip:
        ball.accel -= arms * (2.0 * dot(ball.vel, arms))
        return Play.PARRY
    player.events &= ~CATCH_MISSED
    dive = with_length(gap, length(gap) - (ball.radius + player.radius))
    player.pos += dive
    player.next_body = heading(dive)
    player.vel = 0j
    arena.jostled = True
    return Play.CATCH


@kernel
def move(arena: Arena, seat: int, place: Vec) -> Play:
    """Jump to `place`, which is in the team's own frame."""
    server, player = arena.rules.server, arena.players[seat]
    if arena.mode == Call.BEFORE_KICK_OFF or arena.mode == Call.GOAL:
        forbidden = arena.mode == Call.BEFORE_KICK_OFF and server.forbid_kick_off_offside
        player.moved_offside = forbidden and place.real >= -player.radius
        player.pos = place * player.side
        arena.jostled = True
    elif arena.mode != Call.FREE_KICK or arena.holder != seat:
        return Play.NOTHING
    elif 0 <= server.goalie_max_moves <= player.moves_since_catch:
        player.moved_too_often = True
    else:
        player.pos = place * player.side
        player.moves_since_catch += 1
    _use_legs(player)
    player.counts.move += 1
    return Play.MOVE
