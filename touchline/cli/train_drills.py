"""`touchline train q`, `train dqn` and `train ppo`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from touchline.cli.drill_options import (
    DrillName,
    News,
    Vision,
    keep_in_store,
    outcomes_in_words,
    stored_policy,
)
from touchline.cli.exits import EXIT_INTERRUPTED
from touchline.cli.options import Json, Seed, announce, seed_or_drawn

if TYPE_CHECKING:
    from touchline.trainer.training.schooling import Stage, Transcript
    from touchline.trainer.training.students import Course

MAX_RUNS, RUNS = 100, 3

Attackers = Annotated[
    list[str] | None,
    typer.Option(metavar="A", help="dribbler, match, swerver or a TEAM; repeat it for several."),
]
Visions = Annotated[
    list[Vision] | None, typer.Option(help="Default: full for q, else both in turn.")
]
Steps = Annotated[int | None, typer.Option(min=1, metavar="N", help="In each run.")]
Runs = Annotated[
    int,
    typer.Option(min=1, max=MAX_RUNS, metavar="N", help="From different seeds; the best counts."),
]
Paper = Annotated[bool, typer.Option("--paper", help="Use the paper's settings.")]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a setting, such as double=false."),
]
Store = Annotated[Path | None, typer.Option(metavar="DIR", help="Put the policy into this store.")]
Folder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="An empty folder, or the same run's to resume.")
]


class Usual(NamedTuple):
    """What a learner trains on by default, which is what its shipped policy was trained on."""

    drill: str
    attackers: tuple[str, ...]
    visions: tuple[str, ...]


USUAL = {
    "q": Usual("lane", ("dribbler", "match"), ("full",)),
    "dqn": Usual("duel", ("dribbler", "match"), ("full", "noisy")),
    "ppo": Usual("penalty", ("swerver", "dribbler", "swerver", "match"), ("full", "noisy")),
}


class Request(NamedTuple):
    drill: str
    attackers: list[str]
    visions: list[str]
    runs: int
    store: Path | None
    seed: int | None
    out: Path | None


def training_by(learner: str) -> Any:  # noqa: ANN401
    """The command for one of `students.LEARNERS`."""
    usual = USUAL[learner]

    def command(
        drill: DrillName = usual.drill,
        attacker: Attackers = None,
        vision: Visions = None,
        steps: Steps = None,
        runs: Runs = RUNS,
        paper: Paper = False,
        changes: Changes = None,
        store: Store = None,
        seed: Seed = None,
        out: Folder = None,
        as_json: Json = False,
    ) -> None:
        from touchline.trainer.training.students import course_of

        course = course_of(learner, paper, [*(changes or ()), *[f"steps={steps}"] * bool(steps)])
        visions = [str(each) for each in vision or usual.visions]
        request = Request(drill, attacker or [*usual.attackers], visions, runs, store, seed, out)
        _print_result(_train(learner, course, request), as_json=as_json)

    return command


def _train(learner: str, course: Course, request: Request) -> dict[str, Any]:
    from touchline.cli.series_progress import stopping_on_sigterm
    from touchline.learning.lessons import LESSON_UNIT
    from touchline.learning.store.drill_policies import save_drill_policy
    from touchline.runtime.files import new_run_folder
    from touchline.runtime.jit.sources import source_digest
    from touchline.trainer.drills.catalogue import find_drill
    from touchline.trainer.running import ground_for
    from touchline.trainer.sides import attacker_named, defender_named, scripted_team
    from touchline.trainer.training.schooling import School, read_transcript
    from touchline.trainer.training.students import enrol

    (drill, source), own = (
        find_drill(request.drill),
        stored_policy(request.store, to_be_written=True),
    )
    blank = enrol(drill, course, 0).policy()
    if request.store:
        (own or scripted_team()).having_learned(blank)  # refuses now what a match could not take
    sides = defender_named("random", drill, None), [*map(attacker_named, request.attackers)]
    ground = ground_for(drill, *sides, request.visions, LESSON_UNIT, announce)
    stored = read_transcript(request.out) if request.out else None
    seed = stored.terms["seed"] if stored and request.seed is None else seed_or_drawn(request.seed)
    folder = request.out if request.out and stored else new_run_folder(learner, request.out)
    terms = {"learner": learner, "drill": drill.name, "seed": seed, "runs": request.runs}
    terms |= {"attackers": request.attackers, "visions": request.visions}
    terms |= {
        "code": source_digest("touchline.trainer.training", "touchline.learning.deep"),
        "source": source and source.source,
    }
    school, news, taught = School(ground, course, folder, terms), News(), 0
    announce(f"Seed {seed}, in {folder}")

    def report(run: int, stage: Stage) -> None:
        nonlocal taught
        taught += stage.score.steps
        done = sum(each.score.steps for each in school.transcript.stages[-1])
        where = f"Run {run} of {request.runs}, {done:,} steps, {news.rate(taught)} a second"
        news.tell(f"{where}: {outcomes_in_words(stage.score)}")

    try:
        with stopping_on_sigterm():
            school.hold(report)
    except KeyboardInterrupt:
        announce(f"Stopped. To go on, give the same command with --out {folder}")
        raise typer.Exit(EXIT_INTERRUPTED) from None
    save_drill_policy(best := folder / "best.policy", school.best_policy())
    _write_curves(folder / "curves", school.transcript)
    if request.store:
        keep_in_store(request.store, school.best_policy())
    runs = [
        {"policy": school.policy_file(run), "episodes": trial.episodes, "outcomes": trial.outcomes}
        for run, trial in enumerate(school.transcript.trials)
    ]
    result = {"drill": drill.name, "seed": seed, "folder": folder, "policy": best, "runs": runs}
    return result | {"store": request.store, "steps": school.lessons * course.lesson_steps}


def _write_curves(stem: Path, transcript: Transcript) -> None:
    """Each point is the mean over the runs, with its interval."""
    from itertools import accumulate

    from touchline.matches.series.statistics import estimate_mean
    from touchline.plots.curves import Curve, write_curves

    points = list(zip(*transcript.stages))

    def curve(name: str, measure: Any) -> Curve:  # noqa: ANN401
        means = [estimate_mean([measure(stage) for stage in point]) for point in points]
        return Curve(name, *zip(*((each.mean, each.low, each.high) for each in means)))

    rates = [
        curve(name, lambda stage, name=name: stage.score.outcomes.get(name, 0.0))
        for name in transcript.trials[0].counts
    ]
    panels = {
        "sum of best values": [curve("best_values", lambda stage: stage.best_values)],
        "reward per episode": [curve("reward", lambda stage: stage.score.mean_reward)],
        "share of episodes": rates,
    }
    steps = Curve("steps", [*accumulate(point[0].score.steps for point in points)])
    write_curves(stem, steps, panels, announce)


def _print_result(result: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result, default=str))
        return
    print(f"{result['drill']}: {result['steps']:,} steps a run. On fresh episodes:")
    for number, run in enumerate(result["runs"], start=1):
        shares = ", ".join(f"{name} {share:.1%}" for name, share in run["outcomes"].items())
        print(f"  run {number}:  {shares}")
    for label in ("seed", "policy", "store"):
        if result[label] is not None:
            print(f"  {label + ':':<8}{result[label]}")
