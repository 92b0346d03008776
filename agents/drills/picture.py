"""A picture of the play: the ball and a drill's players, as they are or as somebody believes.

It is always in the defenders' frame, so their goal is at -x. Angles are in degrees.
"""

from typing import Annotated

from touchline.agents.world.model import Tracked, World
from touchline.runtime.game.geometry import Vec, direction, polar
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Record


class Figure(Record):
    unum: int
    goalie: bool
    pos: Vec
    vel: Vec
    body: float
    kickable: bool
    age: int  # cycles since he was seen; 0 in a true picture
    stamina: float  # unknown to opponents and to a trainer on a server
    effort: float
    capacity: float
    # The rest is known in a true picture only.
    heading: Vec = 1.0  # `body` as a unit vector
    tackle_chance: float  # of a defender
    frozen: bool  # he lies on the ground
    tackled: bool  # his tackle reached the ball in the last cycle
    caught: bool  # he caught the ball in the last cycle


class Picture(Record):
    """A goalie comes first among the defenders. The first attacker starts with the ball."""

    ball: Vec
    ball_vel: Vec
    ball_age: int
    defender_count: int
    attacker_count: int
    defenders: Annotated[Array[Figure], TEAM_SIZE]
    attackers: Annotated[Array[Figure], TEAM_SIZE]
    # The rest is known in a true picture only.
    cycle: int  # of the episode
    ball_before: Vec  # a cycle ago
    goal: bool  # the ball has just gone into the defenders' goal
    out: bool  # it has left the pitch anywhere else
    lead: int  # the defenders' goals less the attackers', in a refereed match
    lead_before: int
    time_over: bool


@kernel
def player_count(picture: Picture) -> int:
    return picture.defender_count + picture.attacker_count


@kernel
def figure(picture: Picture, index: int) -> Figure:
    """All the players in one row: the defenders, then the attackers."""
    if index < picture.defender_count:
        return picture.defenders[index]
    return picture.attackers[index - picture.defender_count]


@kernel
def note_body(shown: Figure, body: float) -> None:
    if body != shown.body:
        shown.body, shown.heading = body, polar(1.0, body)


@kernel
def sketch_ball(picture: Picture, world: World, origin: Vec, turn: Vec) -> None:
    """Copy a belief into a frame that lies at `origin`; multiplying by `turn` rotates into it."""
    picture.ball, picture.ball_vel = (world.ball.pos - origin) * turn, world.ball.vel * turn
    picture.ball_age = world.ball.age


@kernel
def sketch_player(shown: Figure, player: Tracked, world: World, origin: Vec, turn: Vec) -> None:
    """As `sketch_ball`. One whose body was not seen is taken to face the ball."""
    shown.pos, shown.vel, shown.age = (player.pos - origin) * turn, player.vel * turn, player.age
    to_ball = world.ball.pos - player.pos
    shown.body = direction((player.heading if player.heading else to_ball) * turn)
    shown.kickable = to_ball.real**2 + to_ball.imag**2 <= player.ability.kickable**2


@kernel
def sketch_duel(picture: Picture, world: World, attacker: int, origin: Vec, axis: Vec) -> None:
    """Ourselves against the opponent in the slot `attacker`, with x along the unit `axis`."""
    turn = axis.conjugate()
    sketch_ball(picture, world, origin, turn)
    sketch_player(picture.defenders[0], world.players[world.me.slot], world, origin, turn)
    sketch_player(picture.attackers[0], world.players[attacker], world, origin, turn)
