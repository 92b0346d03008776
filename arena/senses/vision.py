"""What a player sees. This is the arena's hottest code: about 13 objects per player and cycle.

Reported numbers are whole multiples of a decimal step, divided last, so that they equal what their
text reads back as. Bearings, distances and details each have a loop of their own, so that the
processor overlaps the objects' arithmetic instead of waiting for each to settle a branch.
"""

import math
from typing import NamedTuple

import numpy as np

from touchline.arena.physics.angles import heading, unit, whole_degrees, wrap_radians
from touchline.arena.physics.head import is_pointing, view_angle
from touchline.arena.state import DISTANCE_LEVELS, FOCUS_VERSION, Arena, Player, Scale
from touchline.runtime.game.chance import draw, normal
from touchline.runtime.game.geometry import Vec, cross, dot, length
from touchline.runtime.game.percept import (
    NEAR_FLAG,
    NEAR_GOAL,
    SeenPlayer,
    Sight,
    Team,
    six_digits,
)
from touchline.runtime.game.pitch import (
    HALF_LENGTH,
    HALF_WIDTH,
    LANDMARK_NAMES,
    LANDMARK_POSITIONS,
    LANDMARKS,
    LINE_NORMALS,
    PLAYERS,
)
from touchline.runtime.jit.decorators import inlined, kernel

TINY = 1e-10  # keeps the logarithm of a zero distance finite
OLD_TEAM_FAR, OLD_TEAM_TOO_FAR = 40.0, 60.0  # where team names fade before protocol 18
MIN_POINTING_NOISE = math.radians(1.25)
NAMELESS = np.array([NEAR_GOAL if name[0] == "g" else NEAR_FLAG for name in LANDMARK_NAMES])
NORMALS = np.radians(LINE_NORMALS)
INWARD_NORMALS = np.where(NORMALS > 0.0, NORMALS - math.pi, NORMALS + math.pi)
OUTWARDS = np.round(np.exp(1j * NORMALS))

# A bearing ahead is rounded without atan2: the tangent of its half, in -1..1, picks a bucket that
# is narrower than a degree, and one comparison settles on which side of a boundary it lies.
BUCKETS_PER_UNIT = 128
LAST_BUCKET = np.uint64(2 * BUCKETS_PER_UNIT)
_BUCKET_STARTS = np.arange(-BUCKETS_PER_UNIT, BUCKETS_PER_UNIT + 1) / BUCKETS_PER_UNIT
BUCKET_DEGREES = np.rint(np.degrees(2.0 * np.arctan(_BUCKET_STARTS))) + 0.0
BUCKET_BOUNDARIES = np.tan(np.radians(BUCKET_DEGREES + 0.5) / 2.0)
# This near to a boundary or to the edge of the view, the angle itself decides.
DOUBT = 1e-9


class Eye(NamedTuple):
    face: Vec  # a unit vector
    half_width: float  # radians
    cone: float  # the cosine of `half_width`, times its own absolute value
    felt: float  # metres within which things are noticed even outside the view


@kernel
def _nearest(value: float) -> float:
    """The nearest whole number, ties to even, and never a negative zero."""
    return float(np.rint(value)) + 0.0


@kernel
def _on_scale(scale: Scale, dist: float) -> float:
    if scale.step == 0.0:
        return dist
    level = _nearest(math.log(dist + TINY) / scale.step)
    if 0.0 <= level < DISTANCE_LEVELS:
        return scale.levels[int(level)]
    return math.exp(level * scale.step)


@kernel
def _focused_dist(arena: Arena, player: Player, gap: Vec, dist: float, landmark: bool) -> float:
    """The reported distance where it depends on the focus point."""
    focus = unit(player.body + player.neck + player.focus_dir) * player.focus_dist
    from_focus = length(gap - focus) if player.version >= FOCUS_VERSION else dist
    if player.gaussian_see:
        kind = arena.rules.types[player.type_id]
        rate = kind.land_dist_noise_rate if landmark else kind.dist_noise_rate
        focus_rate = kind.land_focus_dist_noise_rate if landmark else kind.focus_dist_noise_rate
        seen = normal(player.senses, dist, dist * rate + from_focus * focus_rate)
        return six_digits(max(0.0, seen))
    scale = arena.landmark_scale if landmark else arena.mover_scale
    error = (_on_scale(scale, dist) - dist + _on_scale(scale, from_focus) - from_focus) * 0.5
    return _nearest(max(0.0, dist + error) * 10.0) / 10.0


@inlined
def _seen_dist(arena: Arena, player: Player, gap: Vec, dist: float, landmark: bool) -> float:
    if player.gaussian_see or player.focus_dist != 0.0:
        return _focused_dist(arena, player, gap, dist, landmark)
    scale = arena.landmark_scale if landmark else arena.mover_scale
    return _nearest(_on_scale(scale, dist) * 10.0) / 10.0


@inlined
def _is_clear(player: Player, seen_dist: float, far: float, too_far: float) -> bool:
    """Whether a detail is made out: always up to `far`, and ever more rarely up to `too_far`."""
    if seen_dist <= far or seen_dist >= too_far:
        return seen_dist <= far
    return draw(player.senses) * (too_far - far) >= seen_dist - far


@inlined
def _changes(
    player: Player, gap: Vec, vel: Vec, dist: float, seen_dist: float
) -> tuple[float, float]:
    """How fast the distance and the direction of an object at `gap` change."""
    if dist == 0.0:
        return 0.0, 0.0
    relative, scale = vel - player.vel, 1.0 / (dist * dist)
    growth = dot(gap, relative) * scale
    dir_change = _nearest(math.degrees(cross(gap, relative) * scale) * 10.0) / 10.0
    if player.gaussian_see:
        return _nearest(growth * seen_dist * 100.0) / 100.0, dir_change
    return _nearest(_nearest(growth * 50.0) * seen_dist * 20.0) / 1000.0, dir_change


@kernel
def _may_notice(eye: Eye, gap: Vec) -> bool:
    """A test without branches that misses nothing in view or close by."""
    ahead, dist2 = dot(gap, eye.face), dot(gap, gap)
    return (ahead * abs(ahead) > (eye.cone - DOUBT) * dist2) | (dist2 < eye.felt**2 + DOUBT)


@kernel
def _exact_bearing(player: Player, eye: Eye, gap: Vec) -> tuple[float, bool]:
    angle = wrap_radians(wrap_radians(heading(gap) - player.body) - player.neck)
    return whole_degrees(angle), abs(angle) < eye.half_width


@inlined
def _bearing(player: Player, eye: Eye, gap: Vec, dist: float) -> tuple[float, bool]:
    """The direction of `gap` from the face in whole degrees, and whether that is in view."""
    ahead = dot(gap, eye.face)
    if ahead > 0.0 and ahead * ahead > (eye.cone + DOUBT) * dist * dist:
        tangent = cross(eye.face, gap) / (dist + ahead)
        bucket = min(np.uint64((tangent + 1.0) * BUCKETS_PER_UNIT), LAST_BUCKET)
        beyond = tangent - BUCKET_BOUNDARIES[bucket]
        if abs(beyond) > DOUBT:
            return float(BUCKET_DEGREES[bucket] + (beyond > 0.0)), True
    return _exact_bearing(player, eye, gap)


@kernel
def _see_landmarks(arena: Arena, player: Player, eye: Eye, sight: Sight) -> None:
    kind, place, found, count = arena.rules.types[player.type_id], player.pos, arena.in_sight, 0
    for which in range(LANDMARKS):
        found[count] = which
        count += _may_notice(eye, LANDMARK_POSITIONS[which] - place)
    noticed = 0
    for index in range(count):
        which, mark = found[index], sight.marks[noticed]
        gap = LANDMARK_POSITIONS[which] - place
        mark.dist = dist = length(gap)  # the true one, until the next loop blurs it
        mark.dir, in_view = _bearing(player, eye, gap, dist)
        in_view &= dist < kind.flag_max_observation_length
        found[noticed], mark.which = which, which if in_view else NAMELESS[which]
        noticed += in_view | (dist <= eye.felt)
    sight.mark_count = noticed
    for index in range(noticed):
        gap, mark = LANDMARK_POSITIONS[found[index]] - place, sight.marks[index]
        mark.dist = _seen_dist(arena, player, gap, mark.dist, True)
    far, too_far = kind.flag_chg_far_length, kind.flag_chg_too_far_length
    for index in range(noticed):
        mark = sight.marks[index]
        mark.has_change = mark.which >= 0 and _is_clear(player, mark.dist, far, too_far)
        mark.dist_change = mark.dir_change = 0.0
        if mark.has_change:
            gap = LANDMARK_POSITIONS[mark.which] - place
            mark.dist_change, mark.dir_change = _changes(player, gap, 0j, length(gap), mark.dist)


@kernel
def _see_ball(arena: Arena, player: Player, eye: Eye, sight: Sight) -> None:
    kind, seen, gap = arena.rules.types[player.type_id], sight.ball, arena.ball.pos - player.pos
    sight.has_ball = False
    if not _may_notice(eye, gap):
        return
    dist = length(gap)
    seen.dir, in_view = _bearing(player, eye, gap, dist)
    seen.in_view = in_view and dist < kind.ball_max_observation_length
    sight.has_ball = seen.in_view or dist <= eye.felt
    seen.dist = _seen_dist(arena, player, gap, dist, False)
    far, too_far = kind.ball_vel_far_length, kind.ball_vel_too_far_length
    seen.has_change = seen.in_view and _is_clear(player, seen.dist, far, too_far)
    seen.dist_change = seen.dir_change = 0.0
    if seen.has_change:
        seen.dist_change, seen.dir_change = _changes(player, gap, arena.ball.vel, dist, seen.dist)


@inlined
def _describe(arena: Arena, player: Player, other: Player, seen: SeenPlayer) -> None:
    """Add whatever can be made out of `other` beyond his place."""
    kind, facing = arena.rules.types[player.type_id], player.body + player.neck
    seen.team = seen.unum = 0
    seen.goalie = seen.has_change = seen.pointing = seen.tackling = seen.kicking = False
    seen.dist_change = seen.dir_change = seen.body_dir = seen.face_dir = seen.point_dir = 0.0
    far, too_far = kind.team_far_length, kind.team_too_far_length
    if player.version < FOCUS_VERSION:
        far, too_far = OLD_TEAM_FAR, OLD_TEAM_TOO_FAR
    if not seen.in_view or not _is_clear(player, seen.dist, far, too_far):
        return
    seen.team = Team.OUR if other.side == player.side else Team.OPP
    seen.tackling = other.tackle_cycles > 0
    seen.kicking = arena.steps - other.kicked_at <= 1 and not seen.tackling
    gap = other.pos - player.pos
    if is_pointing(arena, other):
        blur = (length(gap) / kind.team_too_far_length) ** 4 * (math.pi - MIN_POINTING_NOISE)
        aim = heading(other.arm_target - other.pos) - facing
        seen.pointing = True
        seen.point_dir = whole_degrees(normal(player.senses, aim, MIN_POINTING_NOISE + blur))
    if _is_clear(player, seen.dist, kind.unum_far_length, kind.unum_too_far_length):
        seen.unum, seen.goalie, seen.has_change = other.unum, other.goalie, True
        seen.dist_change, seen.dir_change = _changes(player, gap, other.vel, length(gap), seen.dist)
        seen.body_dir = whole_degrees(other.body - player.body - player.neck)
        seen.face_dir = whole_degrees(other.neck + other.body - player.body - player.neck)


@kernel
def _see_players(arena: Arena, seat: int, eye: Eye, sight: Sight) -> None:
    player = arena.players[seat]
    limit = arena.rules.types[player.type_id].player_max_observation_length
    place, found, count = player.pos, arena.in_sight, 0
    for index in range(PLAYERS):
        other = arena.players[index]
        found[count] = index
        count += _may_notice(eye, other.pos - place) & other.present & (index != seat)
    noticed = 0
    for index in range(count):
        gap, seen = arena.players[found[index]].pos - place, sight.players[noticed]
        seen.dist = dist = length(gap)  # the true one, until the next loop blurs it
        seen.dir, in_view = _bearing(player, eye, gap, dist)
        found[noticed], seen.in_view = found[index], in_view & (dist < limit)
        noticed += seen.in_view | (dist <= eye.felt)
    sight.player_count = noticed
    for index in range(noticed):
        gap, seen = arena.players[found[index]].pos - place, sight.players[index]
        seen.dist = _seen_dist(arena, player, gap, seen.dist, False)
    for index in range(noticed):
        _describe(arena, player, arena.players[found[index]], sight.players[index])


@kernel
def _see_lines(arena: Arena, player: Player, face: Vec, sight: Sight) -> None:
    """A line is seen where the centre of the view crosses it."""
    sight.line_count = 0
    for which in range(len(OUTWARDS)):
        outward = OUTWARDS[which]
        depth, span = (HALF_LENGTH, HALF_WIDTH) if outward.imag == 0 else (HALF_WIDTH, HALF_LENGTH)
        ahead, closing = depth - dot(player.pos, outward), dot(face, outward)
        if closing == 0.0 or (ahead >= 0.0) != (closing > 0.0):
            continue
        dist = ahead / closing
        if abs(cross(outward, player.pos + face * dist)) <= span:
            line = sight.lines[sight.line_count]
            sight.line_count += 1
            across = NORMALS[which] if closing > 0.0 else INWARD_NORMALS[which]
            turn = wrap_radians(across - player.body - player.neck)
            line.which, line.has_change = which, False
            line.dir = whole_degrees(turn - math.pi / 2 if turn > 0.0 else turn + math.pi / 2)
            line.dist = _nearest(_on_scale(arena.landmark_scale, abs(dist)) * 10.0) / 10.0


@kernel
def see_is_due(player: Player) -> bool:
    """Count one tick: a cycle under synchronous see, else a quarter of `send_step`."""
    period = (
        player.view_width if player.synch_see else (1 << player.view_width) >> player.low_quality
    )
    player.ticks_unseen += 1
    if player.ticks_unseen < period:
        return False
    player.ticks_unseen = 0
    return True


@kernel
def see(arena: Arena, seat: int, sight: Sight) -> None:
    """Fill `sight` with what the player in `seat` sees now."""
    player = arena.players[seat]
    server = arena.rules.server
    half_width = view_angle(server, player) * 0.5
    edge = math.cos(min(half_width, math.pi))
    face = unit(player.body + player.neck)
    eye = Eye(face, half_width, edge * abs(edge), server.visible_distance)
    sight.time = arena.time
    _see_landmarks(arena, player, eye, sight)
    _see_ball(arena, player, eye, sight)
    _see_players(arena, seat, eye, sight)
    _see_lines(arena, player, face, sight)
