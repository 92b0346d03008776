"""Who plays: plain data from which a live run and its replay build the very same actors."""

from typing import Any

import attrs

from touchline.agents.actor.player import Player
from touchline.agents.policy.policy import playbook_of
from touchline.coach.actor import Coach
from touchline.coach.learner import Learner
from touchline.learning.store.knowledge import Knowledge, converter
from touchline.runtime.actors.actor import Actor
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.jit.sources import source_digest
from touchline.runtime.protocol.client.handshake import Parameters, Post, Welcome
from touchline.runtime.recording.layout import MAX_SEATS
from touchline.trainer.actor import IdleTrainer, Trainer
from touchline.trainer.scenes import Scene

SIDE_NAMES = {LEFT: "left", RIGHT: "right"}


@attrs.frozen
class Lineup:
    name: str
    knowledge: Knowledge
    learns: bool = False


@attrs.frozen
class Cast:
    """A seat for each welcome, and then one for the learner if a team learns."""

    seed: int = attrs.field(validator=attrs.validators.ge(0))
    lineups: tuple[Lineup, ...] = attrs.field(validator=attrs.validators.max_len(2))
    welcomes: tuple[Welcome, ...] = attrs.field(validator=attrs.validators.max_len(MAX_SEATS - 1))
    parameters: tuple[bytes, ...]  # the server's messages
    scenes: tuple[Scene, ...] = ()

    def __attrs_post_init__(self) -> None:
        if sum(lineup.learns for lineup in self.lineups) > 1:
            raise ValueError("only one team can learn")


def code_digest() -> str:
    """Changes with any source behind an actor, and with the compiler."""
    return source_digest(__name__)


def header_of(cast: Cast) -> dict[str, Any]:
    return {"code": code_digest(), "cast": converter.unstructure(cast)}


def cast_of(header: dict[str, Any]) -> Cast:
    return converter.structure(header["cast"], Cast)


def build_actors(cast: Cast) -> list[Actor]:
    rules = Parameters(cast.parameters).rules
    playbooks = {lineup.name: playbook_of(lineup.knowledge.policy) for lineup in cast.lineups}
    learning = {lineup.name: lineup.knowledge for lineup in cast.lineups if lineup.learns}
    actors: list[Actor] = []
    for welcome in cast.welcomes:
        side, team = SIDE_NAMES[welcome.side], welcome.team
        if welcome.post is Post.TRAINER and cast.scenes:
            actors.append(Trainer("trainer", welcome, cast.scenes))
        elif welcome.post is Post.TRAINER:
            actors.append(IdleTrainer("trainer", welcome))
        elif welcome.post is Post.COACH:
            name = f"{side}-coach"
            actors.append(Coach(name, welcome, rules, playbooks[team], learns=team in learning))
        else:
            name = f"{side}-{welcome.unum}"
            actors.append(Player(name, welcome, rules, playbooks[team], learns=team in learning))
    return actors + [Learner("learner", knowledge, cast.seed) for knowledge in learning.values()]
