"""`touchline export`."""

from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.options import DEFAULT_NAME, Name, PolicyName, announce


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    name: Name = DEFAULT_NAME,
    policy: PolicyName = None,
) -> None:
    """Write a self-contained team folder for a tournament, with start and kill scripts."""
    from touchline.agents.policy.team_files import DEFAULT_TEAM
    from touchline.export.folder import export_team
    from touchline.learning.store.policies import load_policy

    export_team(folder, name, load_policy(policy or DEFAULT_TEAM), announce)
    print(f"Exported {name} to {folder}. Its README says what the host must have.")
