"""`half-field`: some attackers against some defenders and a keeper, in one half of the pitch."""

from touchline.agents.drills.picture import Picture, figure, player_count
from touchline.agents.world.model import OUR_GOAL
from touchline.runtime.game.chance import Chance, uniform
from touchline.runtime.game.geometry import Vec, direction
from touchline.runtime.jit.decorators import kernel
from touchline.trainer.drills.drill import USUAL_OUTCOMES, Drill, Outcome
from touchline.trainer.drills.overview import overview, overview_features
from touchline.trainer.drills.penalty import win_or_lose

# Where players start, in metres from the goal line. Defenders are then clear of the ball.
KEEPER_DEPTH, DEFENCE_FROM, DEFENCE_TO, ATTACK_FROM, ATTACK_TO = 3.0, 14.0, 24.0, 35.0, 45.0
DEFENCE_SPAN, ATTACK_SPAN = 24.0, 40.0  # m across the pitch
BALL_AHEAD = 0.6  # m from the first attacker


@kernel
def _place(chance: Chance, rank: int, count: int, near: float, far: float, span: float) -> Vec:
    """Each of `count` players has a strip of the `span` to himself."""
    across = (rank + uniform(chance, 0.1, 0.9)) / count - 0.5
    return OUR_GOAL + complex(uniform(chance, near, far), across * span)


@kernel
def start(picture: Picture, chance: Chance) -> None:
    backs, forwards = picture.defender_count - 1, picture.attacker_count
    picture.defenders[0].pos = OUR_GOAL + KEEPER_DEPTH
    for rank in range(backs):
        place = _place(chance, rank, backs, DEFENCE_FROM, DEFENCE_TO, DEFENCE_SPAN)
        picture.defenders[1 + rank].pos = place
    first = int(uniform(chance, 0.0, forwards))
    for index in range(forwards):
        rank = (first + index) % forwards
        place = _place(chance, rank, forwards, ATTACK_FROM, ATTACK_TO, ATTACK_SPAN)
        picture.attackers[index].pos = place
    picture.ball = picture.attackers[0].pos - BALL_AHEAD
    for index in range(player_count(picture)):
        player = figure(picture, index)
        player.body = direction(picture.ball - player.pos)


@kernel
def outcome(picture: Picture) -> Outcome:
    if picture.goal:
        return Outcome.FAILURE
    reached, contested = False, False
    for defender in picture.defenders[: picture.defender_count]:
        if defender.caught or defender.tackled:
            return Outcome.SUCCESS
        reached = reached or (defender.kickable and not defender.frozen)
    for attacker in picture.attackers[: picture.attacker_count]:
        contested = contested or attacker.kickable
    if picture.out or picture.ball.real > 0.0:
        return Outcome.OUT
    return Outcome.SUCCESS if reached and not contested else Outcome.PLAYING


def half_field(attackers: int = 2, defenders: int = 1) -> Drill:
    return Drill(
        name=f"half-field-{attackers}v{defenders}",
        start=start,
        outcome=outcome,
        reward=win_or_lose,
        observe=overview,
        features=overview_features(attackers + defenders + 1),
        outcomes=(*USUAL_OUTCOMES, Outcome.OUT),
        attackers=attackers,
        defenders=defenders,
        keeper=True,
        compiled=True,
    )
