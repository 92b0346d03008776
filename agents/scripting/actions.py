"""What a user's function can answer. Each names a skill, which the brain carries out for a cycle.

A skill that needs the ball, chosen without it, goes to get it.
"""

from enum import IntEnum
from typing import NamedTuple

from touchline.agents.scripting.world import Option, Player
from touchline.runtime.jit.decorators import kernel


class Skill(IntEnum):
    RUN_TO = 0
    FACE = 1
    INTERCEPT = 2
    TACKLE = 3
    DASH = 4
    TURN = 5
    # The rest need the ball.
    PLAY = 6
    SHOOT = 7
    PASS_TO = 8
    DRIBBLE_TO = 9
    KICK_TO = 10
    HOLD = 11
    CLEAR = 12
    KICK = 13


class Action(NamedTuple):
    """Make one with the functions below."""

    skill: Skill
    target: complex
    amount: float  # a power, a speed, a teammate's number or an option's group
    angle: float


@kernel
def run_to(point: complex, power: float = 100.0) -> Action:
    """Run there, then face the ball. Power is held back before it would do lasting harm."""
    return Action(Skill.RUN_TO, complex(point), float(power), 0.0)


@kernel
def face(point: complex) -> Action:
    """Turn the body towards `point`."""
    return Action(Skill.FACE, complex(point), 0.0, 0.0)


@kernel
def intercept() -> Action:
    """Run to where the ball can first be reached."""
    return Action(Skill.INTERCEPT, 0j, 0.0, 0.0)


@kernel
def tackle() -> Action:
    """Tackle, in the best direction. Hit or miss, he then lies on the ground for ten cycles."""
    return Action(Skill.TACKLE, 0j, 0.0, 0.0)


@kernel
def play(option: Option) -> Action:
    """Carry out one of this cycle's `world.options`."""
    return Action(Skill.PLAY, 0j, float(option.group), 0.0)


@kernel
def shoot() -> Action:
    """Shoot at the best part of the goal."""
    return Action(Skill.SHOOT, 0j, 0.0, 0.0)


@kernel
def pass_to(teammate: Player, lead: complex = 0j) -> Action:
    """Pass to his feet, or `lead` away from them, and call to him."""
    return Action(Skill.PASS_TO, teammate.pos + lead, float(teammate.number), 0.0)


@kernel
def dribble_to(point: complex) -> Action:
    """Push the ball a few metres towards `point`, and run on to it."""
    return Action(Skill.DRIBBLE_TO, complex(point), 0.0, 0.0)


@kernel
def kick_to(point: complex, speed: float = 3.0) -> Action:
    """Send the ball towards `point` at up to `speed` m per cycle, in two kicks if need be."""
    return Action(Skill.KICK_TO, complex(point), float(speed), 0.0)


@kernel
def hold() -> Action:
    """Shield the ball."""
    return Action(Skill.HOLD, 0j, 0.0, 0.0)


@kernel
def clear() -> Action:
    """Kick the ball away, to where it does least harm."""
    return Action(Skill.CLEAR, 0j, 0.0, 0.0)


@kernel
def dash(power: float, angle: float = 0.0) -> Action:
    """The server's own command. Angles here and below are relative to the body."""
    return Action(Skill.DASH, 0j, float(power), float(angle))


@kernel
def turn(angle: float) -> Action:
    """Turn by as much of `angle` as the speed allows."""
    return Action(Skill.TURN, 0j, 0.0, float(angle))


@kernel
def kick(power: float, angle: float) -> Action:
    """The server's own command."""
    return Action(Skill.KICK, 0j, float(power), float(angle))
