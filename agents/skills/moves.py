"""Moves: actions as data, so that a table or a network can choose among them."""

from enum import IntEnum
from typing import NamedTuple

from touchline.agents.attack.holder import clear_ball
from touchline.agents.defence.blocking import block
from touchline.agents.defence.goalkeeper import keep_goal
from touchline.agents.mind import Mind
from touchline.agents.policy.playbook import Tactics
from touchline.agents.skills.body import dash, face, steer, turn
from touchline.agents.skills.running import intercept
from touchline.agents.skills.tackling import tackle
from touchline.runtime.game.geometry import direction, length, polar, wrap
from touchline.runtime.game.motion import turn_rate
from touchline.runtime.game.orders import Verb, order
from touchline.runtime.jit.decorators import kernel


class Do(IntEnum):
    # The server's own commands. The angle is from the body, or the moment of a turn.
    STAND = 0
    DASH = 1
    TURN = 2
    KICK = 3
    TACKLE = 4
    CATCH = 5
    # Running.
    RUN = 6  # turning as needed; at angle 0, towards the opponents' goal line
    CLOSE_IN = 7  # the same, at an angle from the way to the ball
    SIDESTEP = 8  # without turning, at an angle from the way to the ball
    FACE_BALL = 9
    # Skills, which take no power or angle.
    WIN_BALL = 10  # a tackle in the best direction
    INTERCEPT = 11
    BLOCK = 12
    KEEP_GOAL = 13
    CLEAR = 14
    # These are the ball holder's, and the whole player's. Only a drill can ask for them.
    DRIBBLE = 15
    PASS = 16
    HOLD = 17
    SHOOT = 18
    PLAY = 19  # whatever the match player would do


class Move(NamedTuple):
    do: Do
    power: float = 0.0
    angle: float = 0.0


@kernel
def command(mind: Mind, do: int, power: float, angle: float) -> None:
    """Any move up to `Do.CATCH`."""
    world, act = mind.world, mind.act
    if do == Do.DASH:
        dash(mind, power, angle)
    elif do == Do.TURN:
        speed = length(world.players[world.me.slot].vel)
        turn(mind, angle * turn_rate(world.rules.types[world.me.type_id], speed))
    elif do == Do.KICK:
        order(mind.orders, Verb.KICK, power, angle)
        act.kicks, act.ball_push = True, polar(power * world.me.kick_rate, world.me.body + angle)
    elif do == Do.TACKLE:
        order(mind.orders, Verb.TACKLE, angle, 0.0)
        act.tackles = True
    elif do == Do.CATCH:
        order(mind.orders, Verb.CATCH, angle, 0.0)


@kernel
def make_move(mind: Mind, tactics: Tactics, do: int, power: float, angle: float) -> None:
    """Any move up to `Do.CLEAR`. From `Do.INTERCEPT` on they need the intercept table."""
    world = mind.world
    if do <= Do.CATCH:
        command(mind, do, power, angle)
    elif do <= Do.SIDESTEP:
        if do >= Do.CLOSE_IN:
            angle += direction(world.ball.pos + world.ball.vel - mind.act.next_pos)
        angle = wrap(angle - world.me.body)
        if do == Do.SIDESTEP:
            dash(mind, power, angle)
        else:
            steer(mind, angle, power)
    elif do == Do.FACE_BALL:
        face(mind, world.ball.pos + world.ball.vel)
    elif do == Do.WIN_BALL:
        tackle(mind)
    elif do == Do.INTERCEPT:
        intercept(mind)
    elif do == Do.BLOCK:
        block(mind, tactics)
    elif do == Do.KEEP_GOAL:
        keep_goal(mind, tactics)
    elif do == Do.CLEAR and world.me.kickable:
        clear_ball(mind)
