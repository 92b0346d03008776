"""Policy files, and the policy behind any TEAM that a user may name."""

import os
from pathlib import Path

from touchline.agents.policy.policy import STANCE_TABLE, Policy
from touchline.agents.policy.sheet import TeamSheet
from touchline.agents.policy.team_files import BUILT_IN_TEAMS, load_team
from touchline.learning.store.documents import (
    load_document,
    pack_document,
    save_document,
    unpack_document,
)
from touchline.learning.store.drill_policies import shipped_policies
from touchline.learning.store.knowledge import converter
from touchline.learning.store.store import read_revision

KIND = "policy"


def pack_policy(policy: Policy) -> bytes:
    """The content of its policy file."""
    return pack_document(KIND, converter.unstructure(policy))


def unpack_policy(stored: bytes) -> Policy:
    return unpack_document(stored, "a policy", _structured)


def save_policy(path: Path, policy: Policy) -> None:
    save_document(path, KIND, converter.unstructure(policy))


def load_policy(team: str | Path) -> Policy:
    """`team` is a built-in team's name, a team TOML file, a policy file or a store."""
    path = Path(team)
    if str(team).lower() in BUILT_IN_TEAMS or path.suffix.lower() == ".toml" or not path.exists():
        return _with_shipped_learning(load_team(team))
    if not path.is_dir():
        return load_document(path, KIND, _structured)
    return read_revision(path).policy


def _structured(plain: object) -> Policy:
    return converter.structure(plain, Policy)


def _with_shipped_learning(team: TeamSheet) -> Policy:
    unwanted = None if team.tactics["learned_stances"] else STANCE_TABLE
    return Policy(team).having_learned(*(it for it in shipped_policies() if it.drill != unwanted))


def name_label(name: str) -> str:
    """An opponent's name as a store knows it."""
    return name.lower() if name.lower() in BUILT_IN_TEAMS else name


def opponent_label(team: str) -> str:
    """The same for a TEAM, whose path may be spelt in many ways."""
    label = name_label(team)
    spelt = os.path.normpath(label) if os.path.exists(label) else label
    return os.fsencode(spelt).decode(errors="backslashreplace")
