"""All that the online coach holds."""

from typing import Annotated

from touchline.agents.coaching.tally import Tally
from touchline.agents.world.model import Game
from touchline.runtime.game.geometry import Vec
from touchline.runtime.game.orders import Orders
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES, Rules
from touchline.runtime.game.percept import UNKNOWN, Percept
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.records import Array, Byte, Record


class Watched(Record):
    """One player, as followed from the touch line."""

    pos: Vec
    vel: Vec
    seen: bool
    type_id: int
    # Ours: estimates, since the coach is not told of stamina.
    stamina: float
    capacity: float
    # Theirs.
    told_type: int = UNKNOWN
    candidate: int = UNKNOWN
    votes: int


class CoachMind(Record):
    percept: Percept
    orders: Orders
    game: Game
    rules: Rules
    ours: Annotated[Array[Watched], TEAM_SIZE]
    theirs: Annotated[Array[Watched], TEAM_SIZE]
    used: Annotated[Array[Byte], MAX_PLAYER_TYPES]
    lined_up: Annotated[Array[Byte], TEAM_SIZE]
    substitutions: int
    quiet_until: int  # tick: the server has yet to confirm the last change or pass on the message
    messages: int
    tally: Tally
