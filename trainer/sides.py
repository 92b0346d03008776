"""From the names that a user gives a drill's defender and attacker to who plays."""

from pathlib import Path

import attrs

from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.policy.policy import Policy
from touchline.agents.policy.team_files import BUILT_IN_TEAMS, DEFAULT_TEAM, HAND_SET_TEAM
from touchline.learning.store.drill_policies import load_drill_policy
from touchline.learning.store.policies import load_policy
from touchline.matches.external.commands import GUEST_PREFIX
from touchline.runtime.errors import UserError
from touchline.trainer.drills.catalogue import check_fit
from touchline.trainer.drills.drill import Drill
from touchline.trainer.practice.plan import Who

GUEST = "guest"
DEFAULT_ATTACKER = "dribbler"
SWITCHED_OFF = dict.fromkeys(("learned_duel", "learned_lane", "learned_keeper"), 0.0)


@attrs.frozen
class Side:
    who: Who
    team: Policy
    policy: DrillPolicy | None = None


def scripted_team() -> Policy:
    """Results stay comparable because the match players in a drill are always of this team."""
    team = load_policy(HAND_SET_TEAM).team
    return Policy(attrs.evolve(team, tactics=team.tactics | SWITCHED_OFF))


def defender_named(name: str | Path | DrillPolicy | None, drill: Drill, own: Policy | None) -> Side:
    """`own` is a store's policy. With no name it is `learned` if there is one, else `scripted`."""
    own, word = own or load_policy(DEFAULT_TEAM), str(name).lower()
    learned = name if isinstance(name, DrillPolicy) else own.for_drill(drill.name)
    if word == "scripted" or (name is None and not learned):
        return Side(Who.MATCH, scripted_team())
    if word == "match":
        return _match_players(own, "the store")
    if word == "random" or _is_guest(word):
        return Side(Who.GUEST if _is_guest(word) else Who.POLICY, scripted_team())
    if isinstance(name, str | Path) and word != "learned":
        if not Path(name).exists():
            known = "learned, scripted, random, match, a policy file, cmd:COMMAND or guest"
            raise UserError(f"there is no defender {str(name)!r}; it can be {known}")
        learned = load_drill_policy(name)
    if not learned:
        raise UserError(f"nothing has been learned for the drill {drill.name}")
    check_fit(learned, drill, name if isinstance(name, str | Path) else "the policy")
    return Side(Who.POLICY, scripted_team(), learned)


def attacker_named(name: str) -> Side:
    word = name.lower()
    if word in (Who.MATCH, Who.DRIBBLER, Who.SWERVER) or _is_guest(word):
        return Side(Who.GUEST if _is_guest(word) else Who(word), scripted_team())
    if word not in BUILT_IN_TEAMS and not Path(name).exists():
        known = "dribbler, match, swerver, a TEAM, cmd:COMMAND or guest"
        raise UserError(f"there is no attacker {name!r}; it can be {known}")
    return _match_players(load_policy(name), name)


def _match_players(team: Policy, name: str) -> Side:
    if team.team.scripts:
        raise UserError(f"{name} has Python roles, which do not play in drills")
    return Side(Who.MATCH, team)


def _is_guest(word: str) -> bool:
    return word == GUEST or word.startswith(GUEST_PREFIX)
