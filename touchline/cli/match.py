"""`touchline match`."""

from typing import Annotated

import typer

from touchline.cli.options import (
    TEAM_HELP,
    Budget,
    Json,
    NoLearn,
    NoRecord,
    Out,
    Seed,
    Store,
    Watch,
    announce,
    seed_or_drawn,
)
from touchline.coach.budget import DEFAULT_BUDGET

GAME_LOG = "match.rcg"
MAX_HALF_SECONDS = 100_000

HalfTime = Annotated[
    int,
    typer.Option(min=1, max=MAX_HALF_SECONDS, metavar="SECONDS", help="Ten cycles to a second."),
]


def match(
    left: Annotated[str | None, typer.Option(metavar="TEAM", help=TEAM_HELP)] = None,
    right: Annotated[str | None, typer.Option(metavar="TEAM", help="The opponent.")] = None,
    store: Store = None,
    no_learn: NoLearn = False,
    budget: Budget = DEFAULT_BUDGET,
    no_record: NoRecord = False,
    watch: Watch = False,
    half_time: HalfTime = 300,
    seed: Seed = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play a match in the built-in arena. The left team learns as it plays."""
    from touchline.agents.policy.team_files import DEFAULT_TEAM
    from touchline.cli import running
    from touchline.cli.spectators import Spectators
    from touchline.cli.summary import conclude
    from touchline.wiring import compiled
    from touchline.wiring.embedded import TEAM_NAMES, EmbeddedMatch
    from touchline.wiring.keeping import Learning, keep_knowledge, lineup_of
    from touchline.wiring.session import Session

    spectators = Spectators(watch)
    learning = Learning(not no_learn, store, right or DEFAULT_TEAM, budget)
    with running.run_folder("match", out) as folder:
        opponent = lineup_of(TEAM_NAMES[1], right)
        lineups = lineup_of(TEAM_NAMES[0], left, learning), opponent
        compiled.warm_up_for(compiled.MATCH, announce, trials=learning.has_trials)
        recording = None if no_record else folder / running.RECORDING_FILE
        session = Session(lineups, seed_or_drawn(seed), recording)
        announce(f"Seed {session.seed}")
        embedded = EmbeddedMatch(session, {"server::half_time": half_time}, folder / GAME_LOG)
        spectators.admit(session, folder)
        try:
            signal_code = running.run_until_signal(session, embedded.play)
        finally:
            saved = keep_knowledge(session, store, folder)
    result = embedded.result
    facts = {
        "digest": result and result.digest,
        "game_log": result and result.game_log,
        "recording": recording,
        "store": saved,
    }
    with spectators.staying(not signal_code):
        conclude(session, facts, signal_code, as_json=as_json)
