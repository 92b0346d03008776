"""`touchline series`."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.exits import EXIT_INTERRUPTED
from touchline.cli.match import MAX_HALF_SECONDS
from touchline.cli.options import MAX_SEED, TEAM_HELP, Json, announce, seed_or_drawn
from touchline.runtime.errors import UserError

if TYPE_CHECKING:
    from touchline.matches.fixtures import Team
    from touchline.matches.series.plan import Plan

MAX_GAMES, MAX_JOBS = 1_000_000, 4096


def _command(server: str) -> str:
    if not server.strip():
        raise UserError("--server needs a command, such as rcssserver")
    return server


First = Annotated[
    str, typer.Argument(metavar="TEAM", help=f"{TEAM_HELP} Or cmd:COMMAND for another's team.")
]
Second = Annotated[str, typer.Argument(metavar="OPPONENT", help="A TEAM too.")]
Games = Annotated[int, typer.Option(min=1, max=MAX_GAMES, metavar="N", help="How many matches.")]
Compare = Annotated[
    str | None,
    typer.Option(metavar="TEAM", help="Another version, to meet the opponent on the same seeds."),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_JOBS, metavar="N", help="Matches at once. Default: all cores."),
]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Ray cluster.")]
Server = Annotated[
    str | None,
    typer.Option(metavar="COMMAND", parser=_command, help="Play on it; for example rcssserver."),
]
HalfTime = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_HALF_SECONDS, metavar="SECONDS", help="Default: 300."),
]
FirstSeed = Annotated[
    int | None,
    typer.Option(min=0, max=MAX_SEED, help="The first match's; the rest count up from it."),
]
Folder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="An empty folder, or the same series' to resume it."),
]
Again = Annotated[
    int | None,
    typer.Option(metavar="SEED", help="Play this match of the series in --out again, with a log."),
]
Csv = Annotated[bool, typer.Option("--csv", help="Print the table as CSV.")]


def series(
    team: First,
    opponent: Second,
    games: Games = 100,
    compare: Compare = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    server: Server = None,
    half_time: HalfTime = None,
    seed: FirstSeed = None,
    out: Folder = None,
    again: Again = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Play many matches, and give the results with 95% intervals.

    Sides alternate and there is no extra time. In a cmd:COMMAND, {host}, {port}, {coach_port} and
    {name} are filled in; a command with none of them gets the flags of helios-base's start.sh.
    """
    from touchline.cli.series_report import report
    from touchline.matches.fixtures import this_build
    from touchline.matches.series.plan import Plan
    from touchline.wiring.entrants import entrant, team_named

    if as_csv and (as_json or again is not None):
        raise UserError("--csv goes with neither --json nor --again")
    names = [team, opponent] if compare is None else [team, compare, opponent]
    teams = [team_named(name) for name in names]
    *contenders, other = map(entrant, names, teams)
    seed = first_seed(seed, games, out)
    plan = Plan(tuple(contenders), other, seed, half_time, server, this_build())
    if again is not None:
        from touchline.cli.series_again import play_again

        raise typer.Exit(play_again(out, plan, teams, again, as_json=as_json))
    seeds = range(seed, seed + games)
    folder = play_missing(out, plan, teams, seeds, jobs, cluster)
    print(report(folder, plan, seeds, as_json=as_json, as_csv=as_csv))


def play_missing(
    out: Path | None,
    plan: Plan,
    teams: Sequence[Team],
    seeds: range,
    jobs: int | None,
    cluster: str | None,
) -> Path:
    """Play those matches that the series' folder lacks. Returns the folder."""
    from contextlib import closing, redirect_stdout

    from touchline.cli.series_progress import showing_progress
    from touchline.matches.pools.pool import open_pool, play_all
    from touchline.matches.series.ledger import Ledger
    from touchline.wiring.entrants import compile_for

    versions = range(len(plan.contenders))
    with closing(Ledger(out, plan, teams)) as ledger:
        total, done = len(seeds) * len(versions), sum(seed in seeds for _, seed in ledger.played)
        if done == total:
            return ledger.folder
        keys = ((version, seed) for seed in seeds for version in versions)
        fixtures = ((key, plan.fixture(teams, *key)) for key in keys if key not in ledger.played)
        if cluster is None:
            compile_for([plan.fixture(teams, version, plan.seed) for version in versions], announce)
        with (
            resumable(ledger.folder),
            redirect_stdout(sys.stderr),  # Ray prints its news of lost nodes
            closing(open_pool(jobs, cluster)) as pool,
            showing_progress(f"Seed {plan.seed}, in {ledger.folder}", done, total) as show,
        ):
            for key, outcome in play_all(pool, fixtures):
                show(ledger.add(plan.result(*key, outcome), outcome.files))
    return ledger.folder


@contextlib.contextmanager
def resumable(folder: Path) -> Iterator[None]:
    """On Ctrl-C, say how to go on."""
    try:
        yield
    except KeyboardInterrupt:
        announce(f"Stopped. The same command with --out {folder} resumes it.")
        raise typer.Exit(EXIT_INTERRUPTED) from None


def first_seed(seed: int | None, games: int, out: Path | None) -> int:
    from touchline.matches.series.ledger import read_plan
    from touchline.matches.series.plan import Plan

    if seed is None:
        stored = read_plan(out, Plan) if out else None
        seed = stored.seed if stored else seed_or_drawn(None) % (MAX_SEED - MAX_GAMES)
    if seed + games - 1 > MAX_SEED:
        raise UserError(f"{games} games from seed {seed} would pass the last seed, {MAX_SEED}")
    return seed
