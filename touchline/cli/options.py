"""The flags that several commands share."""

import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from touchline.coach.budget import MAX_BUDGET

MAX_SEED = 2**31 - 1
DEFAULT_NAME = "Touchline"
TEAM_HELP = "A built-in name, a team TOML file, a policy file or a store."

Seed = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, help="Fixes all chance. Drawn if not given.")
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="An empty folder for the output. Default: new, in runs/."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
Name = Annotated[str, typer.Option(metavar="N", help="The team's name on the server.")]
PolicyName = Annotated[str | None, typer.Option("--policy", metavar="TEAM", help=TEAM_HELP)]
Store = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Start from what this store has learned, and add to it."),
]
NoLearn = Annotated[bool, typer.Option("--no-learn", help="Keep the policy as it is.")]
Budget = Annotated[
    int,
    typer.Option(
        min=0, max=MAX_BUDGET, metavar="N", help="Halves of trials for each half that is played."
    ),
]
NoRecord = Annotated[bool, typer.Option("--no-record", help="Write no recording.")]
Watch = Annotated[bool, typer.Option("--watch", help="Show the match in the browser.")]


def announce(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


def seed_or_drawn(seed: int | None) -> int:
    return secrets.randbelow(MAX_SEED) if seed is None else seed
