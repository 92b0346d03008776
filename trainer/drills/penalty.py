"""`penalty`: the keeper against a shoot-out taker, under the shoot-out's rules."""

from touchline.agents.drills.penalty import PENALTY_FEATURES, PENALTY_MOVES, observe_penalty
from touchline.agents.drills.picture import Picture
from touchline.agents.world.model import OUR_GOAL, in_our_box
from touchline.runtime.game.chance import Chance, uniform
from touchline.runtime.game.parameters import ServerParam
from touchline.runtime.jit.decorators import kernel
from touchline.trainer.drills.drill import Drill, Outcome

BALL_DISTANCE = ServerParam.pen_dist_x
FARTHEST_KEEPER, NEAREST_KEEPER = ServerParam.pen_max_goalie_dist_x, 7.0  # m from the goal line
CYCLES = ServerParam.pen_taken_wait
BALL_RADIUS = ServerParam.ball_size
KEEPER_ASIDE, TAKER_ASIDE, TAKER_BEHIND = 1.0, 0.2, 0.6  # m


@kernel
def start(picture: Picture, chance: Chance) -> None:
    keeper, taker = picture.defenders[0], picture.attackers[0]
    picture.ball = OUR_GOAL + BALL_DISTANCE
    taker.pos = picture.ball + complex(TAKER_BEHIND, uniform(chance, -TAKER_ASIDE, TAKER_ASIDE))
    taker.body = 180.0
    depth = uniform(chance, NEAREST_KEEPER, FARTHEST_KEEPER)
    keeper.pos = OUR_GOAL + complex(depth, uniform(chance, -KEEPER_ASIDE, KEEPER_ASIDE))


@kernel
def outcome(picture: Picture) -> Outcome:
    """Success is whatever the referee calls a miss. Handling outside the box counts as a goal."""
    if picture.defenders[0].caught:
        return Outcome.SUCCESS if in_our_box(picture.ball_before, -BALL_RADIUS) else Outcome.FAILURE
    if picture.goal:
        return Outcome.FAILURE
    return Outcome.SUCCESS if picture.out or picture.cycle >= CYCLES else Outcome.PLAYING


@kernel
def win_or_lose(_picture: Picture, ending: Outcome) -> float:
    return float(int(ending == Outcome.SUCCESS) - int(ending == Outcome.FAILURE))


PENALTY = Drill(
    name="penalty",
    start=start,
    outcome=outcome,
    reward=win_or_lose,
    observe=observe_penalty,
    actions=PENALTY_MOVES,
    features=PENALTY_FEATURES,
    outcomes=(Outcome.SUCCESS, Outcome.FAILURE),
    max_cycles=CYCLES,
    defenders=0,
    keeper=True,
    shoot_out=True,
    compiled=True,
)
