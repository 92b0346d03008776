"""From the TEAM that a user names to a team that a worker can field."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, cast

from touchline.agents.policy.policy import Policy, playbook_of
from touchline.agents.scripting.adviser import prepare
from touchline.learning.store.policies import load_policy, pack_policy, unpack_policy
from touchline.matches.external.commands import GUEST_PREFIX, guest_team
from touchline.matches.fixtures import FAST_MODULE, Fixture, GuestTeam, OwnTeam
from touchline.matches.series.plan import Entrant
from touchline.runtime.jit.warmup import compile_missing
from touchline.wiring import compiled


def own_team(policy: Policy) -> OwnTeam:
    prepare(scripts := policy.team.scripts)
    return OwnTeam(cast(Any, playbook_of(policy)).tobytes(), pack_policy(policy), scripts)


def policy_of(team: OwnTeam) -> Policy:
    return unpack_policy(team.policy_file)


def team_named(name: str) -> OwnTeam | GuestTeam:
    if name.startswith(GUEST_PREFIX):
        return guest_team(name.removeprefix(GUEST_PREFIX))
    return own_team(load_policy(name))


def entrant(name: str, team: OwnTeam | GuestTeam) -> Entrant:
    if isinstance(team, GuestTeam):
        return Entrant(name, GUEST_PREFIX + team.command)
    return Entrant(name, hashlib.sha256(team.policy_file).hexdigest())


def compile_for(fixtures: Iterable[Fixture], announce: Callable[[str], None]) -> None:
    """Compile once what every worker of this machine would otherwise compile for itself."""
    modules: list[str] = []
    for fixture in fixtures:
        if fixture.is_fast:
            modules.append(FAST_MODULE)
            continue
        if not fixture.server:
            modules.append(compiled.SERVER)
        if OwnTeam in (type(fixture.left), type(fixture.right)):
            modules += [*compiled.PLAYER, *compiled.COACH]
    compile_missing([*dict.fromkeys(modules)], announce)
