"""Running a drill in the arena, compiled."""

from collections.abc import Callable, Sequence
from pathlib import Path

from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.policy.policy import playbook_of
from touchline.runtime.errors import UserError
from touchline.trainer.drills.catalogue import drill_named
from touchline.trainer.drills.drill import Drill
from touchline.trainer.ground.ground import Ground, Troupe
from touchline.trainer.ground.scoring import PITCHES, SCORING_STREAM, Score, play_episodes
from touchline.trainer.players.casting import guides_of
from touchline.trainer.players.choosing import Chooser
from touchline.trainer.practice.plan import Who
from touchline.trainer.sides import DEFAULT_ATTACKER, Side, attacker_named, defender_named

VISIONS = {"full": False, "noisy": True}


def is_noisy(vision: str) -> bool:
    if vision.lower() not in VISIONS:
        raise UserError(f"there is no vision {vision!r}; it can be {' or '.join(VISIONS)}")
    return VISIONS[vision.lower()]


def ground_for(
    drill: Drill,
    defender: Side,
    attackers: Sequence[Side],
    visions: Sequence[str],
    pitches: int = PITCHES,
    announce: Callable[[str], None] = lambda _: None,
) -> Ground:
    """The pitches take every attacker with every vision in turn."""
    if Who.GUEST in (side.who for side in (defender, *attackers)):
        raise UserError("somebody else's players need a server: use `touchline drill`")
    if any(side.team != attackers[0].team for side in attackers):
        raise UserError("a TEAM as the attacker cannot take turns with other attackers")
    troupes = [
        Troupe(guides_of(drill, defender.who, attacker.who), is_noisy(vision))
        for attacker in attackers
        for vision in visions
    ]
    books = playbook_of(defender.team), playbook_of(attackers[0].team)
    return Ground(drill, pitches, troupes, books, announce=announce)


def chooser_for(drill: Drill, defender: Side) -> Chooser | None:
    chooser = Chooser(len(drill.actions))
    if defender.policy:
        chooser.adopt(defender.policy)
    return chooser if defender.who is Who.POLICY else None


def run_drill(
    drill: str | Drill,
    *,
    defender: str | Path | DrillPolicy | None = None,
    attacker: str = DEFAULT_ATTACKER,
    episodes: int = 10_000,
    vision: str = "full",
    seed: int = 0,
) -> Score:
    """Play `episodes` of a drill in the arena. The words are those of `touchline drill`."""
    if episodes < 1 or seed < 0:
        raise UserError("a drill needs at least one episode, and a seed of 0 or more")
    drill = drill_named(drill)
    side = defender_named(defender, drill, None)
    ground = ground_for(drill, side, [attacker_named(attacker)], [vision], min(episodes, PITCHES))
    return play_episodes(ground, chooser_for(drill, side), episodes, SCORING_STREAM, seed)
