"""The arena's half of a fast cycle: take the minds' orders, step, and fill their percepts."""

from touchline.agents.coaching.mind import CoachMind
from touchline.agents.mind import Mind
from touchline.arena.senses.news import sense_coach, sense_player
from touchline.arena.senses.snapshot import take_snapshot
from touchline.arena.state import LEFT_COACH, Arena
from touchline.arena.step import step
from touchline.runtime.game.modes import Call
from touchline.runtime.game.orders import Orders
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import entry, kernel
from touchline.runtime.jit.records import Array


@kernel
def hand_in(orders: Orders, inbox: Orders) -> None:
    inbox.count, inbox.speech_length = orders.count, orders.speech_length
    for index in range(orders.count):
        inbox.commands[index] = orders.commands[index]
    for index in range(orders.speech_length):
        inbox.speech[index] = orders.speech[index]
    orders.count = 0


@kernel
def hand_in_orders(arena: Arena, minds: Array[Mind], coaches: Array[CoachMind]) -> None:
    for seat in range(PLAYERS):
        hand_in(minds[seat].orders, arena.orders[seat])
    for team in range(len(coaches)):
        hand_in(coaches[team].orders, arena.orders[LEFT_COACH + team])


@kernel
def fill_percepts(arena: Arena, minds: Array[Mind], coaches: Array[CoachMind]) -> None:
    for seat in range(PLAYERS):
        if arena.players[seat].present:
            sense_player(arena, seat, minds[seat].percept)
    for team in range(len(coaches)):
        sense_coach(arena, LEFT_COACH + team, coaches[team].percept)
    # Rounding a snapshot is dear, and both coaches get the same one.
    take_snapshot(arena, coaches[0].percept, False)
    coaches[1].percept.snapshot, coaches[1].percept.has_snapshot = coaches[0].percept.snapshot, True


@entry
def exchange(arenas: Array[Arena], minds: Array[Mind], coaches: Array[CoachMind]) -> bool:
    """`minds` and `coaches` are in the order of the arena's seats. False once the match is over."""
    arena = arenas[0]
    hand_in_orders(arena, minds, coaches)
    step(arena)
    fill_percepts(arena, minds, coaches)
    return arena.mode != Call.TIME_OVER
