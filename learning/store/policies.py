"""Policy files, and the policy behind any TEAM that a user may name."""

from pathlib import Path

from touchline.agents.policy.policy import Policy
from touchline.agents.policy.team_files import BUILT_IN_TEAMS, load_team
from touchline.learning.store.documents import load_document, save_document
from touchline.learning.store.drill_policies import shipped_policies
from touchline.learning.store.knowledge import converter
from touchline.learning.store.store import read_revision


def save_policy(path: Path, policy: Policy) -> None:
    save_document(path, "policy", converter.unstructure(policy))


def load_policy(team: str | Path) -> Policy:
    """`team` is a built-in team's name, a team TOML file, a policy file or a store."""
    path = Path(team)
    if str(team).lower() in BUILT_IN_TEAMS or path.suffix.lower() == ".toml" or not path.exists():
        return Policy(load_team(team)).having_learned(*shipped_policies())
    if not path.is_dir():
        return load_document(path, "policy", lambda plain: converter.structure(plain, Policy))
    return read_revision(path).policy


def opponent_label(team: str) -> str:
    """A TEAM's name as a store knows it."""
    return team.lower() if team.lower() in BUILT_IN_TEAMS else team
