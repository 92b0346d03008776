"""`touchline series --again`: one match of a series once more, this time with a game log."""

import itertools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import attrs
import typer

from touchline.cli.exits import EXIT_FAILED
from touchline.cli.match import GAME_LOG
from touchline.cli.options import announce
from touchline.cli.running import run_until_signal
from touchline.learning.store.knowledge import Knowledge
from touchline.matches.fixtures import Fixture, Outcome, OwnTeam, Team
from touchline.matches.playing import play
from touchline.matches.series.ledger import holds_run, logs_name, read_results, write_logs
from touchline.matches.series.plan import Plan
from touchline.runtime.errors import UserError
from touchline.runtime.files import new_run_folder
from touchline.runtime.jit.warmup import warm_up
from touchline.wiring import compiled
from touchline.wiring.cast import Lineup
from touchline.wiring.embedded import TEAM_NAMES, EmbeddedMatch
from touchline.wiring.entrants import compile_for, policy_of
from touchline.wiring.session import Session

AGAIN_FOLDER = "again"


def play_again(
    folder: Path | None, plan: Plan, teams: Sequence[Team], seed: int, *, as_json: bool
) -> int:
    """Returns the exit code, which says if a fast match has come out differently."""
    if folder is None or not holds_run(folder, plan):
        raise UserError("--again needs --out with the folder of the series")
    stored = [result for result in read_results(folder) if result.seed == seed]
    if not stored:
        raise UserError(f"the series in {folder} has no match with seed {seed}")
    matches, code = [], 0
    for before in sorted(stored, key=lambda result: result.contender):
        fixture = plan.fixture(teams, before.contender, seed)
        places = (folder / AGAIN_FOLDER / f"{logs_name(before)}-{n}" for n in itertools.count(1))
        place = new_run_folder(AGAIN_FOLDER, next(each for each in places if not each.exists()))
        outcome, game_log = (_embedded if fixture.is_fast else _external)(fixture, place)
        result = attrs.evolve(plan.result(before.contender, seed, outcome), game_log=str(game_log))
        name = plan.contenders[before.contender].name
        same = result.digest is not None and result.digest == before.digest
        matches.append({"team": name, **attrs.asdict(result), "same": same})
        if fixture.is_fast and not same:
            code = EXIT_FAILED
        if not as_json:
            score = "{}:{}".format(*result.goals) if result.goals else f"({result.invalid})"
            verdict = "the same match as" if same else "another match than"
            print(f"{name} {score} {plan.opponent.name}: {verdict} in the series\nWrote {game_log}")
    if as_json:
        print(json.dumps({"matches": matches}))
    return code


def _embedded(fixture: Fixture, place: Path) -> tuple[Outcome, Path | None]:
    """The fast loop writes no text, so the actors play it."""
    warm_up(compiled.MATCH, announce)
    lineups = [
        Lineup(name, Knowledge(policy_of(cast(OwnTeam, team))))
        for name, team in zip(TEAM_NAMES, (fixture.left, fixture.right))
    ]
    match = EmbeddedMatch(Session(lineups, fixture.seed, None), fixture.options, place / GAME_LOG)
    if signal_code := run_until_signal(match.session, match.play):
        raise typer.Exit(signal_code)
    result = match.result
    assert result is not None
    return Outcome(result.goals, result.cycles, result.digest), result.game_log


def _external(fixture: Fixture, place: Path) -> tuple[Outcome, Path | None]:
    compile_for([fixture], announce)
    outcome = play(fixture)
    return outcome, write_logs(place, outcome.files)
