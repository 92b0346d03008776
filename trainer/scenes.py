"""A scene: where the trainer puts the ball and the players. All is in the world frame."""

import math

import attrs

from touchline.runtime.game.modes import is_play_mode
from touchline.runtime.game.pitch import LEFT, RIGHT, TEAM_SIZE
from touchline.runtime.protocol.client.referee import Ruling, read_call

_is_finite = attrs.validators.and_(attrs.validators.gt(-math.inf), attrs.validators.lt(math.inf))


@attrs.frozen
class BallPlace:
    x: float = attrs.field(converter=float, validator=_is_finite)
    y: float = attrs.field(converter=float, validator=_is_finite)
    vx: float = attrs.field(default=0.0, converter=float, validator=_is_finite)
    vy: float = attrs.field(default=0.0, converter=float, validator=_is_finite)


@attrs.frozen
class PlayerPlace:
    """`side` is `LEFT` or `RIGHT`, and `body` is in degrees. The player stands still."""

    side: int = attrs.field(validator=attrs.validators.in_((LEFT, RIGHT)))
    unum: int = attrs.field(validator=attrs.validators.in_(range(1, TEAM_SIZE + 1)))
    x: float = attrs.field(converter=float, validator=_is_finite)
    y: float = attrs.field(converter=float, validator=_is_finite)
    body: float = attrs.field(default=0.0, converter=float, validator=_is_finite)


@attrs.frozen
class Scene:
    """One episode. It ends when the referee stops play, or after `cycles`.

    Players who are not named stay where they are.
    """

    ball: BallPlace
    players: tuple[PlayerPlace, ...] = ()
    mode: str = "play_on"
    cycles: int = attrs.field(default=100, validator=attrs.validators.ge(1))

    def __attrs_post_init__(self) -> None:
        self.ruling()

    def ruling(self) -> Ruling:
        ruling = read_call(self.mode.encode())
        if ruling is None or not is_play_mode(ruling.call):
            raise ValueError(f"{self.mode!r} is not a play mode")
        return ruling


@attrs.frozen
class EpisodeEnded:
    """`outcome` is the referee's word, such as `goal_l` or `kick_in_r`, or else `timeout`."""

    episode: int
    outcome: str
    cycles: int
