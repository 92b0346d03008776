"""Many matches, with intervals."""

from pathlib import Path

import attrs
import typer

from touchline.agents.policy.policy import Policy
from touchline.agents.policy.team_files import DEFAULT_TEAM
from touchline.api.calling import checked_seed, within
from touchline.api.teams import Team
from touchline.cli.match import MAX_HALF_SECONDS
from touchline.cli.series import MAX_GAMES, MAX_JOBS, first_seed, play_missing
from touchline.cli.series_report import report, results_of
from touchline.matches import fixtures
from touchline.matches.series.plan import Entrant, Plan, Result
from touchline.matches.series.statistics import Difference, Standing, difference, standing
from touchline.wiring.entrants import entrant, own_team, team_named


@attrs.frozen
class SeriesResult(Standing):
    """The first team's counts, and its `intervals` by measure. Printing it gives the table."""

    seed: int  # the first
    folder: Path
    matches: list[Result] = attrs.field(repr=False)
    compared: Standing | None
    difference: Difference | None  # the first team less the compared one, paired by seed
    _table: str = attrs.field(repr=False, eq=False)

    def __str__(self) -> str:
        return self._table


def play_series(
    team: Team,
    opponent: Team = DEFAULT_TEAM,
    *,
    games: int = 100,
    compare: Team | None = None,
    seed: int | None = None,
    half_time: int | None = None,
    jobs: int | None = None,
    server: str | None = None,
    cluster: str | None = None,
    out: str | Path | None = None,
) -> SeriesResult:
    """As `touchline series` does, `cmd:` teams and resuming from `out` included."""
    games, folder = within("games", games, 1, MAX_GAMES), None if out is None else Path(out)
    seed = first_seed(None if seed is None else checked_seed(seed), games, folder)
    jobs = None if jobs is None else within("jobs", jobs, 1, MAX_JOBS)
    if half_time is not None:
        half_time = within("half_time", half_time, 1, MAX_HALF_SECONDS)
    given = {"team": team, "compared": compare, "opponent": opponent}
    entered = [_enter(label, each) for label, each in given.items() if each is not None]
    teams, (*contenders, other) = [it for it, _ in entered], [it for _, it in entered]
    plan = Plan(tuple(contenders), other, seed, half_time, server, fixtures.this_build())
    seeds = range(seed, seed + games)
    try:
        folder = play_missing(folder, plan, teams, seeds, jobs, cluster)
    except typer.Exit:
        raise KeyboardInterrupt from None
    own, *compared = results_of(folder, plan, seeds)
    return SeriesResult(
        **attrs.asdict(standing(own), recurse=False),
        seed=seed,
        folder=folder,
        matches=own,
        compared=standing(compared[0]) if compared else None,
        difference=difference(own, compared[0]) if compared else None,
        table=report(folder, plan, seeds, as_json=False, as_csv=False),
    )


def _enter(label: str, team: Team) -> tuple[fixtures.Team, Entrant]:
    if isinstance(team, Policy):
        return (own := own_team(team)), entrant(label, own)
    return (named := team_named(str(team))), entrant(str(team), named)
