"""Where am I? Dead reckoning from `sense_body`, corrected by every landmark in view.

Position and face are fitted together: the rotation and shift that best lay the seen landmarks on
the known ones (a weighted Procrustes fit, which has a closed form). The dead-reckoned position
joins the fit as one more landmark, seen at distance zero.
"""

from typing import NamedTuple

import numpy as np

from touchline.agents.mind import Act
from touchline.agents.world.model import World
from touchline.runtime.game.geometry import (
    Vec,
    clamp,
    direction,
    length,
    polar,
    scaled,
    with_length,
    wrap,
)
from touchline.runtime.game.percept import Body, Percept, Sight
from touchline.runtime.game.pitch import LANDMARK_POSITIONS, LINE_NORMALS
from touchline.runtime.jit.decorators import kernel

WHOLE_DEGREES = np.exp(1j * np.radians(np.arange(360)))

# Variances per axis, m^2. A landmark's has a part from rounding and one that grows with distance.
ROUNDING_VARIANCE = 0.0006
VARIANCE_PER_SQUARE_METRE = 1.6e-5
STEP_VARIANCE = 0.0003
BLIND_TURN_VARIANCE = 0.01
COLLISION_VARIANCE = 0.1
LINE_WEIGHT = 4e4  # 1 / rad^2: a line's direction is rounded to a degree
# A fit this far from the dead reckoning means that the referee or the trainer has moved us.
TELEPORT_DISTANCE = 0.7  # m
MARKS_FOR_A_FIX = 2


class Fit(NamedTuple):
    """Weighted sums over pairs of a known point and the same point relative to the face."""

    weight: float
    known: Vec
    seen: Vec
    turn: Vec


@kernel
def seen_direction(degrees: float) -> Vec:
    """The unit vector of a direction in a see message, where they are whole degrees."""
    return complex(WHOLE_DEGREES[int(degrees) % 360])


@kernel
def _gather(sight: Sight, frame: int) -> tuple[Fit, int]:
    weight, known, seen, turn, count = 0.0, 0j, 0j, 0j, 0
    for index in range(sight.mark_count):
        mark = sight.marks[index]
        if mark.which >= 0:
            share = 1.0 / (ROUNDING_VARIANCE + VARIANCE_PER_SQUARE_METRE * mark.dist * mark.dist)
            place = scaled(complex(LANDMARK_POSITIONS[mark.which]), share * frame)
            offset = scaled(seen_direction(mark.dir), mark.dist)
            weight += share
            known += place
            seen += scaled(offset, share)
            turn += place * offset.conjugate()
            count += 1
    # From outside the pitch a line may be seen from behind, which would reverse the face.
    if sight.line_count == 1 and count > MARKS_FOR_A_FIX:
        line = sight.lines[0]
        normal = line.dir + 90.0 if line.dir < 0.0 else line.dir - 90.0
        face = seen_direction(LINE_NORMALS[line.which] - normal) * frame
        agreement = (turn - known * seen.conjugate() * (1.0 / weight)) * face.conjugate()
        turn += face * (LINE_WEIGHT if agreement.real > 0.0 else -LINE_WEIGHT)
    return Fit(weight, known, seen, turn), count


@kernel
def _solve(fit: Fit, prior: Vec, prior_weight: float) -> tuple[Vec, Vec]:
    """The position, and the face as a unit vector."""
    share = 1.0 / (fit.weight + prior_weight)
    known = fit.known + prior * prior_weight
    face = with_length(fit.turn - known * fit.seen.conjugate() * share, 1.0)
    return (known - face * fit.seen) * share, face


@kernel
def _feel_body(world: World, body: Body, act: Act) -> None:
    """The counters tell which of the last orders the server carried out."""
    me, server = world.me, world.rules.server
    if body.counts.turn != me.counts.turn or body.counts.dash != me.counts.dash:
        me.body = wrap(me.body + act.turn)
    if body.counts.turn_neck != me.counts.turn_neck:
        me.neck = clamp(me.neck + act.neck_turn, server.minneckang, server.maxneckang)
    if abs(me.neck - body.neck) > 1.0:  # the report is truncated, so our own sum is finer
        me.neck = body.neck
    me.view_width = body.view_width
    me.stamina, me.effort, me.capacity = body.stamina, body.effort, body.capacity
    me.attending = body.attention_unum - 1
    world.players[me.slot].frozen = max(body.tackle_expires, body.foul_charged)


@kernel
def localise(world: World, percept: Percept, act: Act) -> Vec:
    """Update our own position, velocity and angles. Returns the face as a unit vector."""
    me, body = world.me, percept.body
    player = world.players[me.slot]
    if percept.has_body:
        _feel_body(world, body, act)
    fit, count = Fit(0.0, 0j, 0j, 0j), 0
    if percept.has_sight:
        fit, count = _gather(percept.sight, world.game.frame)
    if count >= MARKS_FOR_A_FIX:
        fix, face = _solve(fit, 0j, 0.0)
    else:
        fix, face = player.pos, polar(1.0, me.body + me.neck)
        me.pos_variance += BLIND_TURN_VARIANCE if act.turn else 0.0

    player.vel = face * seen_direction(body.speed_dir) * body.speed
    if body.hit_ball or body.hit_player or body.hit_post or body.counts.move != me.counts.move:
        player.pos = act.next_pos
        me.pos_variance += COLLISION_VARIANCE
    else:
        player.pos += player.vel * (1.0 / player.ability.decay)
        me.pos_variance += STEP_VARIANCE

    if count >= MARKS_FOR_A_FIX:
        trusted = count == MARKS_FOR_A_FIX or length(fix - player.pos) < TELEPORT_DISTANCE
        prior_weight = 1.0 / me.pos_variance if trusted else 0.0
        player.pos, face = _solve(fit, player.pos, prior_weight)
        # Half the landmarks' weight goes into finding the face.
        me.pos_variance = 1.0 / (0.5 * fit.weight + prior_weight)
        me.body = wrap(direction(face) - me.neck)
    player.heading = face * seen_direction(-me.neck)
    player.age = 0
    me.sight_age = 0 if percept.has_sight else me.sight_age + 1
    return face
