"""All that a role or an evaluator of your own needs: the world that it sees, and the skills.

def striker(world: World) -> Action | None:
    if world.can_kick and world.shot_chance > 0.3:
        return shoot()
    return None  # as the built-in player would
"""

from touchline.agents.mind import Task
from touchline.agents.scripting.actions import (
    Action,
    clear,
    dash,
    dribble_to,
    face,
    hold,
    intercept,
    kick,
    kick_to,
    pass_to,
    play,
    run_to,
    shoot,
    tackle,
    turn,
)
from touchline.agents.scripting.world import Ball, Option, Player, World, nearest, space
from touchline.agents.world.model import OUR_GOAL, THEIR_GOAL
from touchline.runtime.game.geometry import direction, polar

__all__ = [
    "OUR_GOAL",
    "THEIR_GOAL",
    "Action",
    "Ball",
    "Option",
    "Player",
    "Task",
    "World",
    "clear",
    "dash",
    "direction",
    "dribble_to",
    "face",
    "hold",
    "intercept",
    "kick",
    "kick_to",
    "nearest",
    "pass_to",
    "play",
    "polar",
    "run_to",
    "shoot",
    "space",
    "tackle",
    "turn",
]
