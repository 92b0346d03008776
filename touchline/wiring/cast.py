"""Who plays: plain data from which a live run and its replay build the very same actors."""

from collections.abc import Iterable
from typing import Any

import attrs

from touchline.agents.actor.player import Player
from touchline.agents.policy.policy import playbook_of
from touchline.coach.actor import Coach
from touchline.coach.breeder import Breeder, Brief
from touchline.coach.budget import DEFAULT_BUDGET, LONGEST_HALF, MAX_BUDGET
from touchline.coach.learner import Learner
from touchline.learning.store.knowledge import Knowledge, converter
from touchline.runtime.actors.actor import Actor
from touchline.runtime.game.conduct import half_cycles
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.jit.sources import source_digest
from touchline.runtime.protocol.client.handshake import Parameters, Post, Welcome
from touchline.runtime.recording.layout import MAX_SEATS
from touchline.trainer.actor import IdleTrainer, Trainer
from touchline.trainer.practice.plan import Practice
from touchline.trainer.scenes import Scene

SIDE_NAMES = {LEFT: "left", RIGHT: "right"}
LEARNING_SEATS = ("breeder", "learner")


@attrs.frozen
class Lineup:
    name: str
    knowledge: Knowledge
    learns: bool = False
    opponent: str = ""  # as the knowledge names him; empty leaves that to the server
    budget: int = attrs.field(
        default=DEFAULT_BUDGET, validator=attrs.validators.in_(range(MAX_BUDGET + 1))
    )


@attrs.frozen
class Cast:
    """A seat for each welcome, and then the `LEARNING_SEATS` if a team learns."""

    seed: int = attrs.field(validator=attrs.validators.ge(0))
    lineups: tuple[Lineup, ...] = attrs.field(validator=attrs.validators.max_len(2))
    welcomes: tuple[Welcome, ...] = attrs.field(validator=attrs.validators.max_len(MAX_SEATS - 2))
    parameters: tuple[bytes, ...]  # the server's messages
    scenes: tuple[Scene, ...] = ()
    lockstep: bool = False  # the server's clock waits for the learner
    practice: Practice | None = None

    def __attrs_post_init__(self) -> None:
        if sum(lineup.learns for lineup in self.lineups) > 1:
            raise ValueError("only one team can learn")


def code_digest(*, of_a_drill: bool) -> str:
    """Changes with any source behind an actor, and with the compiler."""
    if of_a_drill:  # its learners import the networks late, where the digest does not follow
        return source_digest("touchline.wiring.drill_actors", "touchline.learning.deep")
    return source_digest(__name__)


def header_of(cast: Cast) -> dict[str, Any]:
    return {
        "code": code_digest(of_a_drill=bool(cast.practice)),
        "cast": converter.unstructure(cast),
    }


def cast_of(header: dict[str, Any]) -> Cast:
    return converter.structure(header["cast"], Cast)


def actor_names(cast: Cast) -> list[str]:
    """In the order of the seats."""
    learners = [name for lineup in cast.lineups if lineup.learns for name in LEARNING_SEATS]
    learners += ["learner"] if cast.practice and cast.practice.learns else []
    return [_name_of(welcome) for welcome in cast.welcomes] + learners


def build_actors(cast: Cast, seats: Iterable[int] | None = None) -> list[Actor]:
    """Everybody, or only those in `seats`."""
    names, rules = actor_names(cast), Parameters(cast.parameters).rules
    playbooks = {lineup.name: playbook_of(lineup.knowledge.policy) for lineup in cast.lineups}
    scripts = {lineup.name: lineup.knowledge.policy.team.scripts for lineup in cast.lineups}
    learning = {lineup.name: lineup for lineup in cast.lineups if lineup.learns}

    def build(seat: int) -> Actor:
        if cast.practice:
            from touchline.wiring.drill_actors import drill_actor

            member = (*cast.welcomes, None)[seat]
            return drill_actor(cast.practice, names[seat], member, rules, playbooks, cast.seed)
        if seat >= len(cast.welcomes):
            (lineup,) = learning.values()
            if names[seat] == "learner":
                return Learner(names[seat], lineup.knowledge.policy.duel_q)
            cycles = lineup.budget * min(max(int(half_cycles(rules.server)), 0), LONGEST_HALF)
            brief = Brief(lineup.opponent, cycles, cast.lockstep, cast.seed)
            return Breeder(names[seat], lineup.knowledge, brief)
        name, welcome = names[seat], cast.welcomes[seat]
        if welcome.post is Post.TRAINER:
            return (
                Trainer(name, welcome, cast.scenes) if cast.scenes else IdleTrainer(name, welcome)
            )
        books, learns = playbooks[welcome.team], welcome.team in learning
        if welcome.post is Post.COACH:
            return Coach(name, welcome, rules, books, learns=learns)
        return Player(name, welcome, rules, books, learns=learns, scripts=scripts[welcome.team])

    return [build(seat) for seat in (range(len(names)) if seats is None else seats)]


def _name_of(welcome: Welcome) -> str:
    if welcome.post is Post.TRAINER:
        return "trainer"
    return f"{SIDE_NAMES[welcome.side]}-{'coach' if welcome.post is Post.COACH else welcome.unum}"
