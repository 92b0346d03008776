"""An observation of the whole play, for any player among any number."""

from touchline.agents.drills.picture import Picture, figure, player_count
from touchline.runtime.game.geometry import polar
from touchline.runtime.game.parameters import ServerParam
from touchline.runtime.game.pitch import HALF_LENGTH
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Single

OWN_FEATURES, FEATURES_EACH = 8, 5
GAP_UNIT = 20.0  # m
FULL_STAMINA = ServerParam.stamina_max
FORGOTTEN_AFTER = 20  # cycles


def overview_features(players: int) -> int:
    return OWN_FEATURES + FEATURES_EACH * players


@kernel
def _note(seen: Array[Single], at: int, gap: complex, vel: complex, age: int) -> None:
    seen[at], seen[at + 1] = gap.real / GAP_UNIT, gap.imag / GAP_UNIT
    seen[at + 2], seen[at + 3] = vel.real, vel.imag
    seen[at + 4] = min(age / FORGOTTEN_AFTER, 1.0)


@kernel
def overview(picture: Picture, me: int, seen: Array[Single]) -> None:
    """In his team's frame, attacking +x: himself, the ball, teammates, and then opponents."""
    myself, count = figure(picture, me), player_count(picture)
    defends = me < picture.defender_count
    frame, first = (1.0, 0) if defends else (-1.0, picture.defender_count)
    pos, vel = myself.pos * (frame / HALF_LENGTH), myself.vel * frame
    heading = polar(frame, myself.body)
    seen[0], seen[1], seen[2], seen[3] = pos.real, pos.imag, vel.real, vel.imag
    seen[4], seen[5] = heading.real, heading.imag
    seen[6], seen[7] = int(myself.kickable), myself.stamina / FULL_STAMINA
    at = OWN_FEATURES
    _note(seen, at, (picture.ball - myself.pos) * frame, picture.ball_vel * frame, picture.ball_age)
    for step in range(count):
        index = (first + step) % count
        if index != me:
            other, at = figure(picture, index), at + FEATURES_EACH
            _note(seen, at, (other.pos - myself.pos) * frame, other.vel * frame, other.age)
