"""Inferring the opponents' player types, and telling our players.

Every type has its own decay. The velocity that a coach sees is the last step times that decay,
noise included, so one clean step at speed gives the type away.
"""

from touchline.agents.coaching.mind import CoachMind, Watched
from touchline.agents.world.speech import ALPHABET, TYPES_MARK
from touchline.runtime.game.geometry import length
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES, Rules
from touchline.runtime.game.percept import UNKNOWN, PlayerSnapshot
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

MIN_STEP = 0.4  # m: six digits blur the decay of a shorter one
DECAY_TOLERANCE = 2e-4
VOTES_NEEDED = 4
NOT_KNOWN = ord("?")


@kernel
def infer_type(rules: Rules, player: Watched, now: PlayerSnapshot) -> None:
    step = length(now.pos - player.pos)
    if step < MIN_STEP:
        return
    decay = length(now.vel) / step
    best, least = UNKNOWN, DECAY_TOLERANCE
    for type_id in range(min(rules.player.player_types, MAX_PLAYER_TYPES)):
        miss = abs(rules.types[type_id].player_decay - decay)
        if miss < least:
            best, least = type_id, miss
    if best != UNKNOWN:
        player.votes = player.votes + 1 if best == player.candidate else 1
        player.candidate = best
        if player.votes >= VOTES_NEEDED:
            player.type_id = best


@kernel
def tell_types(mind: CoachMind) -> bool:
    """Order a freeform message, if there is news."""
    orders, news = mind.orders, False
    orders.speech[0], orders.speech_length = TYPES_MARK, TEAM_SIZE + 1
    for slot in range(TEAM_SIZE):
        player = mind.theirs[slot]
        known = player.type_id != UNKNOWN
        orders.speech[slot + 1] = int(ALPHABET[player.type_id]) if known else NOT_KNOWN
        news = news or (known and player.type_id != player.told_type)
        player.told_type = player.type_id
    if news:
        order(orders, Verb.SAY, 0.0, 0.0)
    return news
