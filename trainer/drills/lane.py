"""`lane`: stop one attacker from dribbling down a lane of 15 by 8 metres."""

from touchline.agents.drills.lane import (
    LANE_LENGTH,
    LANE_MOVES,
    LANE_WIDTH,
    START_GAP,
    lane_reward,
    lane_state,
)
from touchline.agents.drills.picture import Picture
from touchline.agents.policy.playbook import LANE_STATES
from touchline.runtime.game.chance import Chance
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Single
from touchline.trainer.drills.drill import USUAL_OUTCOMES, Drill, Outcome

BALL_AHEAD = 0.5  # m from the attacker


@kernel
def start(picture: Picture, _chance: Chance) -> None:
    attacker = picture.attackers[0]
    picture.defenders[0].pos = START_GAP
    attacker.pos, attacker.body = LANE_LENGTH - START_GAP, 180.0
    picture.ball = attacker.pos - BALL_AHEAD


@kernel
def outcome(picture: Picture) -> Outcome:
    defender, ball = picture.defenders[0], picture.ball
    taken = defender.kickable and not picture.attackers[0].kickable
    if taken or defender.tackled or ball.real > LANE_LENGTH:
        return Outcome.SUCCESS
    if ball.real < 0.0:
        return Outcome.FAILURE
    return Outcome.SIDE if abs(ball.imag) > 0.5 * LANE_WIDTH else Outcome.PLAYING


@kernel
def reward(picture: Picture, ending: Outcome) -> float:
    return lane_reward(picture, ending == Outcome.SUCCESS)


@kernel
def observe(picture: Picture, _me: int, seen: Array[Single]) -> None:
    seen[0] = lane_state(picture)


LANE = Drill(
    name="lane",
    start=start,
    outcome=outcome,
    reward=reward,
    observe=observe,
    actions=LANE_MOVES,
    states=LANE_STATES,
    outcomes=(*USUAL_OUTCOMES, Outcome.SIDE),
    half_width=0.5 * LANE_WIDTH,
    compiled=True,
)
