"""Teams, by name or made in Python."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import attrs

from touchline.agents.policy.documents import number, table
from touchline.agents.policy.policy import Policy
from touchline.agents.policy.sheet import JOBS, TACTICS, SheetError, with_scripts
from touchline.agents.policy.team_files import DEFAULT_TEAM
from touchline.agents.scripting.capture import capture
from touchline.agents.scripting.sources import read_script
from touchline.learning.store import policies
from touchline.runtime.errors import UserError

Team = str | Path | Policy
"""A built-in name, a team TOML file, a policy file or a store; or a policy in memory."""


def load_policy(team: Team) -> Policy:
    """All that makes a team play as it does: roles, formations, tactics and what it has learned."""
    return team if isinstance(team, Policy) else policies.load_policy(team)


def save_policy(path: str | Path, team: Team) -> None:
    """Write a policy file, which any command takes as a TEAM. It replaces a file of that name."""
    policies.save_policy(Path(path), load_policy(team))


def make_team(
    base: Team = DEFAULT_TEAM,
    *,
    tactics: Mapping[str, float] | None = None,
    compiled: bool = False,
    **functions: Callable[..., Any] | str,
) -> Policy:
    """`base`, with other `tactics` or with functions of your own.

    Name each function by its role, as in `centre_forward=striker`, or as the `evaluator`. It may
    also be given as "FILE.py:FUNCTION". With `compiled`, Numba compiles them.
    """
    policy = load_policy(base)
    try:
        scripts = [
            read_script(job, function, Path(), compiled=compiled)
            if isinstance(function, str)
            else capture(job, function, compiled=compiled)
            for job, function in table("", functions, JOBS).items()
        ]
        given = table("tactics", dict(tactics or {}), TACTICS)
        changes = {name: number(f"tactics.{name}", value) for name, value in given.items()}
        sheet = attrs.evolve(policy.team, tactics=policy.team.tactics | changes)
        return attrs.evolve(policy, team=with_scripts(sheet, scripts))
    except SheetError as error:
        raise UserError(str(error)) from None
