"""A whole match in a drill's terms, for the environments. The left team are the "defenders"."""

from touchline.agents.drills.picture import Picture
from touchline.runtime.game.chance import Chance
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel
from touchline.trainer.drills.drill import Drill, Outcome
from touchline.trainer.drills.overview import overview, overview_features

NO_LIMIT = 2**31  # cycles: the referee ends it


@kernel
def start(_picture: Picture, _chance: Chance) -> None:
    """The players line up by themselves."""


@kernel
def outcome(picture: Picture) -> Outcome:
    """A draw is a timeout."""
    if not picture.time_over:
        return Outcome.PLAYING
    if picture.lead == 0:
        return Outcome.TIMEOUT
    return Outcome.SUCCESS if picture.lead > 0 else Outcome.FAILURE


@kernel
def reward(picture: Picture, _ending: Outcome) -> float:
    return float(picture.lead - picture.lead_before)


WHOLE_MATCH = Drill(
    name="match",
    start=start,
    outcome=outcome,
    reward=reward,
    observe=overview,
    features=overview_features(PLAYERS),
    max_cycles=NO_LIMIT,
    attackers=TEAM_SIZE,
    defenders=TEAM_SIZE - 1,
    keeper=True,
    refereed=True,
    compiled=True,
)
