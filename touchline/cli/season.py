"""`touchline season`."""

from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.exits import EXIT_INTERRUPTED
from touchline.cli.options import (
    TEAM_HELP,
    Budget,
    Json,
    Out,
    PolicyName,
    Store,
    announce,
)
from touchline.cli.series import FirstSeed, HalfTime, Server, first_seed
from touchline.coach.budget import DEFAULT_BUDGET

MAX_MATCHES = 100_000

Opponent = Annotated[
    str, typer.Argument(metavar="OPPONENT", help=f"{TEAM_HELP} Or cmd:COMMAND for another's team.")
]
Matches = Annotated[int, typer.Option(min=1, max=MAX_MATCHES, metavar="N", help="How many.")]


def season(
    opponent: Opponent,
    matches: Matches = 50,
    policy: PolicyName = None,
    store: Store = None,
    budget: Budget = DEFAULT_BUDGET,
    server: Server = None,
    half_time: HalfTime = None,
    seed: FirstSeed = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play learning matches in a row, and plot the progress.

    Sides alternate. Each match is stored as it ends, so the same --store goes on from there.
    """
    from touchline.cli import running
    from touchline.cli.season_report import Standings
    from touchline.cli.series_progress import stopping_on_sigterm
    from touchline.wiring.keeping import OWN_STORE, Learning
    from touchline.wiring.season import Season

    seed = first_seed(seed, matches, None)
    code = 0
    with running.run_folder("season", out) as folder:
        kept_in: Path = store or folder / OWN_STORE
        learning = Learning(True, kept_in, opponent, budget)
        fixtures = Season(policy, learning, server, half_time, folder, announce)
        standings = Standings(folder, kept_in, opponent, seed)
        announce(f"Seed {seed}, in {folder}")
        try:
            with stopping_on_sigterm():
                for number in range(matches):
                    standings.add(fixtures.play(seed + number, ("left", "right")[number % 2]))
        except* KeyboardInterrupt:
            announce(f"Stopped. Another season with --store {kept_in} goes on from here.")
            code = EXIT_INTERRUPTED
    print(standings.report(as_json=as_json))
    raise typer.Exit(code)
