"""The actors of a drill on a server, for a live run and for its replay."""

from collections.abc import Callable, Mapping

from touchline.agents.policy.playbook import Playbook
from touchline.runtime.actors.actor import Actor
from touchline.runtime.game.parameters import Rules
from touchline.runtime.jit.records import Array
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.protocol.client.handshake import Post, Welcome
from touchline.trainer.drills.catalogue import built_in_drill, check_fit, drill_from
from touchline.trainer.drills.drill import Drill
from touchline.trainer.ground.ground import PLAYER_MODULES, side_by_side
from touchline.trainer.players.casting import guides_of
from touchline.trainer.players.part import Guide
from touchline.trainer.practice.learner import DrillLearner
from touchline.trainer.practice.plan import Practice
from touchline.trainer.practice.player import DrillPlayer
from touchline.trainer.practice.station import ATTACKERS, DEFENDERS
from touchline.trainer.practice.trainer import DrillTrainer
from touchline.trainer.training.students import enrol, practice_course

MODULES = (*PLAYER_MODULES, "touchline.trainer.practice.snapshots")


def prepare(practice: Practice, announce: Callable[[str], None] = lambda _: None) -> Drill:
    """Do all that is slow or may be refused, before anybody joins."""
    drill = drill_from(practice.source) if practice.source else built_in_drill(practice.drill)
    if practice.policy:
        check_fit(practice.policy, drill, "the policy")
    if practice.learns:
        enrol(drill, practice_course(drill, practice.policy), 0, practice.policy)
    warm_up(MODULES, announce)
    return drill


def drill_actor(
    practice: Practice,
    name: str,
    welcome: Welcome | None,
    rules: Rules,
    playbooks: Mapping[str, Array[Playbook]],
    seed: int,
) -> Actor:
    """The one without a welcome is the learner."""
    drill, policy = prepare(practice), practice.policy
    if welcome is None:
        return DrillLearner(name, enrol(drill, practice_course(drill, policy), seed, policy))
    if welcome.post is Post.TRAINER:
        return DrillTrainer(name, welcome, rules, drill, practice.episodes, seed)
    if welcome.team == DEFENDERS:
        index = drill.defender_unums.index(welcome.unum)
    else:
        index = drill.learner + 1 + drill.attacker_unums.index(welcome.unum)
    books = side_by_side(playbooks[DEFENDERS], playbooks[ATTACKERS])
    guide = guides_of(drill, practice.defender, practice.attacker)[index]
    player = DrillPlayer(name, welcome, rules, books, drill, index, guide, seed)
    if policy:
        player.chooser.adopt(policy)
    if practice.learns and guide is Guide.GIVEN:
        player.take_lessons()
    return player
