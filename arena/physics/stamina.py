"""Stamina, effort and recovery."""

from touchline.arena.state import Player
from touchline.runtime.game.parameters import Rules
from touchline.runtime.jit.decorators import kernel


@kernel
def refresh(rules: Rules, player: Player) -> None:
    """Make `player` as fresh as at the start of a half."""
    player.stamina = rules.server.stamina_max
    player.capacity = rules.server.stamina_capacity
    player.effort = rules.types[player.type_id].effort_max
    player.recovery = 1.0
    player.hear_capacity[0] = player.hear_capacity[1] = rules.server.hear_max


@kernel
def recover(rules: Rules, player: Player) -> None:
    """One cycle's rest, after its dash has been paid for."""
    server, kind = rules.server, rules.types[player.type_id]
    if player.stamina <= server.recover_dec_thr * server.stamina_max:
        player.recovery = max(player.recovery - server.recover_dec, server.recover_min)
    if player.stamina <= server.effort_dec_thr * server.stamina_max:
        player.effort = max(player.effort - server.effort_dec, kind.effort_min)
    if player.stamina >= server.effort_inc_thr * server.stamina_max:
        player.effort = min(player.effort + server.effort_inc, kind.effort_max)
    gain = min(player.recovery * kind.stamina_inc_max, server.stamina_max - player.stamina)
    if server.stamina_capacity >= 0.0:  # a negative capacity has no end
        gain = min(gain, player.capacity)
        player.capacity -= gain
    player.stamina += gain
