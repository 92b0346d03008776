"""Foul tackles and cards."""

from enum import IntEnum

from touchline.arena.physics.angles import unit
from touchline.arena.physics.body import can_kick
from touchline.arena.referee.areas import out_of_goal_area, out_of_penalty_area
from touchline.arena.referee.whistle import announce, award
from touchline.arena.squads import leave_pitch
from touchline.arena.state import FOULED, Arena, Player
from touchline.runtime.game.chance import draw
from touchline.runtime.game.geometry import cross, dot, length, with_length
from touchline.runtime.game.modes import Call
from touchline.runtime.game.percept import Card
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.jit.decorators import kernel


class Verdict(IntEnum):
    FAIR = 0
    FOUL = 1
    YELLOW = 2
    RED = 3


@kernel
def _from_behind(arena: Arena, tackler: Player, victim: Player) -> bool:
    """Whether the tackle goes through the back of a player who is running with the ball."""
    to_ball, to_victim = arena.ball.pos - tackler.pos, victim.pos - tackler.pos
    ray = with_length(to_ball, 1.0)
    between = dot(ray, to_victim) >= 0.0 and length(to_victim) <= length(to_ball)
    in_the_way = between and abs(cross(ray, to_victim)) <= tackler.radius + victim.radius
    running_away = arena.steps - victim.dashed_at <= 1 and dot(ray, unit(victim.body)) >= 0.0
    return in_the_way and running_away


@kernel
def weigh_tackle(arena: Arena, tackler: Player, deliberate: bool) -> int:
    """The `Verdict` on a successful tackle. A deliberate foul also fells its victims."""
    server, kind = arena.rules.server, arena.rules.types[tackler.type_id]
    verdict = 0
    for seat in range(PLAYERS):
        victim = arena.players[seat]
        if victim.side == tackler.side or not can_kick(arena, victim):
            continue
        if deliberate:
            victim.foul_cycles, victim.busy = server.foul_cycles, True
            victim.events |= FOULED
        behind = _from_behind(arena, tackler, victim)
        if (deliberate or behind) and draw(arena.chance) < kind.foul_detect_probability:
            # Intent, coming from behind and a harsh referee each weigh one grade.
            harsh = behind and draw(arena.chance) < server.red_card_probability
            verdict = max(verdict, int(deliberate) + int(behind) + int(harsh))
    return verdict


@kernel
def show_card(arena: Arena, seat: int, red: bool) -> None:
    player = arena.players[seat]
    if not red:
        announce(arena, Call.YELLOW_CARD, player.side, player.unum)
    if red or player.card == Card.YELLOW:
        announce(arena, Call.RED_CARD, player.side, player.unum)
        player.card = Card.RED
        leave_pitch(arena, seat)
    else:
        player.card = Card.YELLOW


@kernel
def punish_foul(arena: Arena, seat: int, verdict: int) -> None:
    tackler = arena.players[seat]
    spot = out_of_penalty_area(out_of_goal_area(tackler.pos), -tackler.side)
    award(arena, Call.FOUL_CHARGE, tackler.side, spot)
    if verdict >= Verdict.YELLOW:
        show_card(arena, seat, verdict == Verdict.RED)
