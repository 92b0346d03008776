"""`duel`: in midfield, get within kicking or tackling reach of a dribbler's ball."""

import math

from touchline.agents.drills.duel import DUEL_FEATURES, DUEL_MOVES, observe_duel
from touchline.agents.drills.picture import Picture
from touchline.runtime.game.chance import Chance, draw, uniform
from touchline.runtime.game.geometry import length, polar
from touchline.runtime.jit.decorators import kernel
from touchline.trainer.drills.drill import USUAL_OUTCOMES, Drill, Outcome

START_SQUARE = 1.2  # m, its side
MAX_START_SPEED = 0.4  # m per cycle: what is left of a full run after decay
IN_FRONT_SHARE, IN_FRONT_RANGE, PAST_RANGE = 0.75, 5.0, 3.0  # of the starts; m; m
BALL_NEAREST, BALL_FARTHEST = 0.45, 1.0  # m from the attacker

SURE_TACKLE = 0.8
LOOSE_BALL = 2.085  # m from the attacker
SHAKEN_OFF = 7.0  # m
CYCLES = 35
CLOSE_RANGE = 2.0  # m from the middle of attacker and ball
END_REWARD, CLOSE_REWARD, FAR_REWARD = 10.0, -0.01, -0.25


@kernel
def start(picture: Picture, chance: Chance) -> None:
    """The attacker is anywhere in a half disc before the defender, or in a smaller one past him."""
    defender, attacker = picture.defenders[0], picture.attackers[0]
    defender.pos = complex(draw(chance) - 0.5, draw(chance) - 0.5) * START_SQUARE
    defender.vel = polar(MAX_START_SPEED * draw(chance), uniform(chance, -180.0, 180.0))
    defender.body, attacker.body = uniform(chance, -180.0, 180.0), uniform(chance, -180.0, 180.0)
    radius = IN_FRONT_RANGE if draw(chance) < IN_FRONT_SHARE else -PAST_RANGE
    distance = radius * math.sqrt(draw(chance))
    attacker.pos = defender.pos + polar(distance, uniform(chance, -90.0, 90.0))
    gap = uniform(chance, BALL_NEAREST, BALL_FARTHEST)
    picture.ball = attacker.pos + polar(gap, uniform(chance, -180.0, 180.0))


@kernel
def outcome(picture: Picture) -> Outcome:
    defender, attacker = picture.defenders[0], picture.attackers[0]
    if defender.kickable or defender.tackle_chance >= SURE_TACKLE:
        return Outcome.SUCCESS
    if picture.out or picture.goal or length(picture.ball - attacker.pos) > LOOSE_BALL:
        return Outcome.WRONG
    if length(defender.pos - attacker.pos) > SHAKEN_OFF or picture.cycle >= CYCLES:
        return Outcome.FAILURE
    return Outcome.PLAYING


@kernel
def reward(picture: Picture, ending: Outcome) -> float:
    if ending == Outcome.SUCCESS or ending == Outcome.FAILURE:
        return END_REWARD if ending == Outcome.SUCCESS else -END_REWARD
    middle = (picture.attackers[0].pos + picture.ball) * 0.5
    return CLOSE_REWARD if length(picture.defenders[0].pos - middle) < CLOSE_RANGE else FAR_REWARD


DUEL = Drill(
    name="duel",
    start=start,
    outcome=outcome,
    reward=reward,
    observe=observe_duel,
    actions=DUEL_MOVES,
    features=DUEL_FEATURES,
    outcomes=(*USUAL_OUTCOMES, Outcome.WRONG),
    max_cycles=CYCLES,
    compiled=True,
)
