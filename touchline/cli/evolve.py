"""`touchline train ga`, `train pso` and `train es`."""

import sys
from collections.abc import Callable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.options import TEAM_HELP, Json, Seed, announce, seed_or_drawn
from touchline.cli.series import Cluster, HalfTime, Jobs, Server, resumable

if TYPE_CHECKING:
    from touchline.agents.policy.policy import Policy
    from touchline.learning.evolution.training import TrainingPlan
    from touchline.matches.fixtures import Team

MAX_POPULATION, MAX_GAMES, MAX_GENERATIONS = 1000, 1000, 10_000


class Schedule(StrEnum):
    RACE = "race"
    PAPER = "paper"
    SAMPLE = "sample"


Founder = Annotated[
    str, typer.Option("--team", metavar="TEAM", help=f"Whose genes to improve. {TEAM_HELP}")
]
Against = Annotated[
    list[str] | None,
    typer.Option(metavar="TEAM", help="An opponent; repeat it. Default: the four sparring teams."),
]
ScheduleName = Annotated[
    Schedule,
    typer.Option(help="race drops the hopeless early; paper plays all games; sample, one."),
]
Generations = Annotated[
    int, typer.Option(min=0, max=MAX_GENERATIONS, metavar="N", help="After the founding one.")
]
Population = Annotated[int, typer.Option(min=2, max=MAX_POPULATION, metavar="N")]
Games = Annotated[
    int,
    typer.Option(
        min=1, max=MAX_GAMES, metavar="N", help="A child's, against each opponent, in the paper's."
    ),
]
Folder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="An empty folder, or the same run's to resume.")
]


def evolution_by(method: str, usual: Schedule, usual_generations: int) -> Callable[..., None]:
    """The command for one of `training.METHODS`."""

    def command(
        team: Founder = "hand-set",
        against: Against = None,
        schedule: ScheduleName = usual,
        generations: Generations = usual_generations,
        population: Population = 16,
        games: Games = 20,
        jobs: Jobs = None,
        cluster: Cluster = None,
        server: Server = None,
        half_time: HalfTime = None,
        seed: Seed = None,
        out: Folder = None,
        as_json: Json = False,
    ) -> None:
        from touchline.agents.policy.team_files import SPARRING_TEAMS
        from touchline.learning.evolution.training import TrainingPlan
        from touchline.learning.store.policies import load_policy
        from touchline.matches.series.ledger import read_plan
        from touchline.wiring.entrants import entrant, own_team, team_named

        policy, names = load_policy(team), against or SPARRING_TEAMS
        opponents = [team_named(name) for name in names]
        if seed is None and out and (stored := read_plan(out, TrainingPlan)):
            seed = stored.seed
        plan = TrainingPlan(
            method=method,
            schedule=schedule.value,
            team=entrant(team, own_team(policy)),
            opponents=tuple(map(entrant, names, opponents)),
            population=population,
            games=games,
            seed=seed_or_drawn(seed),
            half_time=half_time,
            server=server,
        )
        print(_train(plan, policy, opponents, generations, out, (jobs, cluster), as_json=as_json))

    return command


def _train(
    plan: TrainingPlan,
    policy: Policy,
    opponents: Sequence[Team],
    generations: int,
    out: Path | None,
    workers: tuple[int | None, str | None],
    *,
    as_json: bool,
) -> str:
    """Returns the report."""
    from contextlib import closing, redirect_stdout

    from touchline.cli.evolve_report import Chronicle
    from touchline.cli.series_progress import showing_progress
    from touchline.learning.evolution.training import Training
    from touchline.matches.fixtures import Fixture
    from touchline.matches.pools.pool import open_pool
    from touchline.matches.series.ledger import Ledger
    from touchline.wiring.entrants import compile_for, own_team

    founder, (jobs, cluster) = own_team(policy), workers
    with closing(Ledger(out, plan, [founder, *opponents])) as ledger:
        if cluster is None:
            fixtures = (Fixture(founder, each, plan.seed, server=plan.server) for each in opponents)
            compile_for(fixtures, announce)
        title, done = f"Seed {plan.seed}, in {ledger.folder}", len(ledger.played)
        chronicle = Chronicle(ledger.folder, plan, policy)
        with (
            resumable(ledger.folder),
            redirect_stdout(sys.stderr),  # Ray prints its news of lost nodes
            closing(open_pool(jobs, cluster)) as pool,
            showing_progress(title, done, plan.most_matches(generations)) as show,
        ):
            training = Training(
                plan,
                policy.team.genes,
                lambda genome: own_team(policy.with_genome(genome)),
                opponents,
                ledger,
                pool,
                show,
            )
            for generation in training.generations(generations):
                chronicle.add(generation, is_news=len(ledger.played) > done)
            verdict = training.verdict()
        return chronicle.conclude(verdict, as_json=as_json)
