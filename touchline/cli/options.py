"""The flags that several commands share."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

MAX_SEED = 2**31 - 1

Seed = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, help="Fixes all chance. Drawn if not given.")
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="An empty folder for the output. Default: new, in runs/."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]


def seed_or_drawn(seed: int | None) -> int:
    return secrets.randbelow(MAX_SEED) if seed is None else seed
