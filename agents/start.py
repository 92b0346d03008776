"""Setting up a mind after the handshake. This runs once, so it is not compiled."""

import functools
from typing import Any, cast

from touchline.agents.coaching.mind import CoachMind
from touchline.agents.mind import Mind
from touchline.agents.world.game import set_type
from touchline.agents.world.model import HORIZON, Game
from touchline.runtime.game.chance import seed_chance
from touchline.runtime.game.motion import drift
from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.percept import UNKNOWN
from touchline.runtime.game.pitch import TEAM_SIZE


def start_player(
    mind: Mind, rules: Rules, side: int, unum: int, goalie: bool, mode: int, mode_side: int
) -> None:
    """Make a fresh `mind` ready for its first percept."""
    world = mind.world
    world.rules = rules
    _start_game(world.game, side, mode, mode_side)
    world.me.slot = unum - 1
    seed_chance(mind.duel.chance, unum)
    players = world.players
    abilities = cast(Any, players)["ability"]
    for first, type_id in ((0, 0), (TEAM_SIZE, UNKNOWN)):
        set_type(world, first, type_id)
        abilities[first : first + TEAM_SIZE] = abilities[first]
    # Until their marks can be read, both goalies are taken to wear number 1.
    players[0].goalie = players[TEAM_SIZE].goalie = True
    players[unum - 1].goalie = goalie
    world.travel[:] = _travel(float(rules.server.ball_decay))


@functools.cache
def _travel(decay: float) -> tuple[float, ...]:
    return tuple(drift(decay, cycles) for cycles in range(HORIZON + 1))


def start_coach(mind: CoachMind, rules: Rules, side: int, mode: int, mode_side: int) -> None:
    """Make a fresh `mind` ready for its first percept."""
    mind.rules = rules
    _start_game(mind.game, side, mode, mode_side)


def _start_game(game: Game, side: int, mode: int, mode_side: int) -> None:
    game.side = game.frame = side
    game.mode, game.mode_team = mode, mode_side * side
