"""Who plays each part in a drill, and setting a player up for it."""

from collections.abc import Sequence
from typing import Any, cast

from touchline.agents.mind import Mind
from touchline.agents.skills.moves import Do, Move
from touchline.runtime.game.modes import Call
from touchline.runtime.game.percept import ViewWidth
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.records import Array, new_array
from touchline.trainer.drills.drill import Drill
from touchline.trainer.players.part import Guide, Order, Part
from touchline.trainer.practice.plan import Who

GUIDES = {Who.POLICY: Guide.GIVEN, Who.DRIBBLER: Guide.DRIBBLER, Who.SWERVER: Guide.SWERVER}


def guides_of(drill: Drill, defender: Who, attacker: Who) -> tuple[Guide, ...]:
    """For each of the drill's players."""
    sides = [Who.MATCH] * drill.learner + [defender] + [attacker] * drill.attackers
    return tuple(GUIDES.get(who, Guide.MATCH) for who in sides)


def orders_of(moves: Sequence[Move]) -> Array[Order]:
    orders = new_array(Order, len(moves))
    cast(Any, orders)[:] = [(*move, 0.0, ViewWidth.NORMAL) for move in moves]
    return orders


def cast_part(
    drill: Drill, index: int, guide: Guide, part: Part, mind: Mind, *, noisy: bool
) -> None:
    """Make `part` that of the drill's player `index`, and tell his started `mind` about it."""
    part.index, part.defends, part.guide = index, index <= drill.learner, guide
    part.mode = Call.PENALTY_TAKEN if drill.shoot_out else Call.PLAY_ON
    part.refereed, part.belief = drill.refereed, drill.empty_picture()
    part.knows_truth, part.senses = not noisy, noisy or drill.players > 2  # they talk
    skilled = guide is Guide.GIVEN and any(move.do >= Do.INTERCEPT for move in drill.actions)
    in_goal = drill.keeper and index == 0
    part.races = guide is Guide.MATCH or skilled or in_goal or drill.players > 2
    world = mind.world
    mates = drill.defender_unums if part.defends else drill.attacker_unums
    for unum in range(1, TEAM_SIZE + 1):
        world.players[unum - 1].sent_off = unum not in mates
    if not part.defends:
        world.half_width = drill.half_width
