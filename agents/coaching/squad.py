"""Our squad: which player type suits which role, and who is too tired to go on."""

from touchline.agents.coaching.mind import CoachMind, Watched
from touchline.agents.policy.playbook import Playbook, Role
from touchline.agents.world.model import NOBODY
from touchline.runtime.game.geometry import length
from touchline.runtime.game.motion import top_speed
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES, Rules
from touchline.runtime.game.percept import PlayerSnapshot
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

# Forwards and backs decide races, so they choose first.
PICKING_ORDER = (
    Role.CENTRE_FORWARD.value,
    Role.CENTRE_BACK.value,
    Role.SIDE_FORWARD.value,
    Role.SIDE_BACK.value,
    Role.GOALIE.value,
    Role.DEFENSIVE_HALF.value,
    Role.OFFENSIVE_HALF.value,
)
# A type's merit, where 1 m per cycle of top speed is worth 1.
PUSH_MERIT = 0.3
KICKABLE_MERIT = 0.25
ENDURANCE_MERIT = 0.4  # for the speed that can be kept up for ever
GOALIE_PUSH_MERIT = 1.5
MOTION_NOISE_PUSH = 0.08  # a smaller change of velocity is the server's noise, not a dash
SIDESTEP_SURCHARGE = 1.15  # part of the dashes go sideways, where power buys less
TIRED_STAMINA_SHARE = 0.42
TIRED_CAPACITY_SHARE = 0.04


@kernel
def _merit(rules: Rules, type_id: int, role: int) -> float:
    kind = rules.types[type_id]
    rate = kind.dash_power_rate * kind.effort_max
    push = rules.server.max_dash_power * rate
    endurance = kind.stamina_inc_max * rate / (1.0 - kind.player_decay)
    merit = top_speed(rules.server, kind) + KICKABLE_MERIT * kind.kickable_margin
    if role == Role.GOALIE:
        return merit + GOALIE_PUSH_MERIT * push
    return merit + PUSH_MERIT * push + ENDURANCE_MERIT * endurance


@kernel
def _bring_on(mind: CoachMind, book: Playbook, slot: int) -> None:
    """Give the player the best type that is still free."""
    best, best_merit = NOBODY, 0.0
    for type_id in range(min(mind.rules.player.player_types, MAX_PLAYER_TYPES)):
        merit = _merit(mind.rules, type_id, book.roles[slot])
        if not mind.used[type_id] and merit > best_merit:
            best, best_merit = type_id, merit
    if best != NOBODY:
        mind.used[best] = True
        order(mind.orders, Verb.CHANGE_PLAYER_TYPE, float(slot + 1), float(best))


@kernel
def pick_types(mind: CoachMind, book: Playbook) -> None:
    """Before the match, for each player as he appears."""
    for role in PICKING_ORDER:
        for slot in range(TEAM_SIZE):
            if book.roles[slot] == role and mind.ours[slot].seen and not mind.lined_up[slot]:
                mind.lined_up[slot] = True
                mind.used[0] = True  # it counts as taken while anybody still has it
                _bring_on(mind, book, slot)


@kernel
def refresh(rules: Rules, player: Watched) -> None:
    player.stamina, player.capacity = rules.server.stamina_max, rules.server.stamina_capacity


@kernel
def estimate_stamina(rules: Rules, player: Watched, now: PlayerSnapshot) -> None:
    """Charge the dash that the change of velocity shows, and credit the cycle's recovery."""
    server, kind = rules.server, rules.types[player.type_id]
    push = length(now.vel * (1.0 / kind.player_decay) - player.vel)
    if push > MOTION_NOISE_PUSH:
        power = SIDESTEP_SURCHARGE * push / (kind.dash_power_rate * kind.effort_max)
        player.stamina = max(player.stamina - min(power, server.max_dash_power), 0.0)
    gain = min(kind.stamina_inc_max, server.stamina_max - player.stamina)
    if server.stamina_capacity >= 0.0:
        gain = min(gain, player.capacity)
        player.capacity -= gain
    player.stamina += gain


@kernel
def substitute(mind: CoachMind, book: Playbook) -> bool:
    """Replace the most tired outfield player, if any is tired."""
    server = mind.rules.server
    worst, least = NOBODY, TIRED_STAMINA_SHARE * server.stamina_max
    for slot in range(1, TEAM_SIZE):
        player = mind.ours[slot]
        drained = 0.0 <= player.capacity < TIRED_CAPACITY_SHARE * server.stamina_capacity
        left = 0.0 if drained else player.stamina
        if player.seen and left < least:
            worst, least = slot, left
    if worst != NOBODY:
        _bring_on(mind, book, worst)
    return worst != NOBODY
