"""`touchline match`."""

from typing import Annotated

import typer

from touchline.cli.options import (
    TEAM_HELP,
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
    no_record: NoRecord = False,
    watch: Watch = False,
    half_time: HalfTime = 300,
    seed: Seed = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play a match in the built-in arena. The left team learns as it plays."""
    from touchline.cli import running
    from touchline.cli.spectators import Spectators
    from touchline.cli.summary import conclude
    from touchline.runtime.jit.warmup import warm_up
    from touchline.wiring import compiled
    from touchline.wiring.cast import Lineup
    from touchline.wiring.embedded import TEAM_NAMES, EmbeddedMatch
    from touchline.wiring.session import Session

    spectators = Spectators(watch)
    with running.reserved(store, not no_learn), running.run_folder("match", out) as folder:
        lineups = (
            Lineup(TEAM_NAMES[0], running.starting_knowledge(left, store), learns=not no_learn),
            Lineup(TEAM_NAMES[1], running.starting_knowledge(right, None)),
        )
        warm_up(compiled.MATCH, announce)
        recording = None if no_record else folder / running.RECORDING_FILE
        session = Session(lineups, seed_or_drawn(seed), recording)
        announce(f"Seed {session.seed}")
        embedded = EmbeddedMatch(session, {"server::half_time": half_time}, folder / GAME_LOG)
        spectators.admit(session, folder)
        try:
            signal_code = running.run_until_signal(session, embedded.play)
        finally:
            saved = running.keep_knowledge(session, store, folder)
    result = embedded.result
    facts = {
        "digest": result and result.digest,
        "game_log": result and result.game_log,
        "recording": recording,
        "store": saved,
    }
    with spectators.staying(not signal_code):
        conclude(session, facts, signal_code, as_json=as_json)
