"""`touchline team`, `player` and `coach`: our agents on somebody's server."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from touchline.cli.options import (
    DEFAULT_NAME,
    Budget,
    Json,
    Name,
    NoLearn,
    NoRecord,
    Out,
    PolicyName,
    Seed,
    Store,
    Watch,
    announce,
    seed_or_drawn,
)
from touchline.coach.budget import DEFAULT_BUDGET

if TYPE_CHECKING:
    from touchline.wiring.keeping import Learning

MAX_PORT = 65535
PLAYER_PORT, COACH_PORT = 6000, 6002
PATIENCE = 30.0

HostName = Annotated[str, typer.Option("--host", metavar="H", help="The server's machine.")]
Port = Annotated[int, typer.Option(min=1, max=MAX_PORT, metavar="P", help="The server's port.")]
Wait = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="How long to wait for the server.")
]
CoachPort = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_PORT, metavar="P", help="Default: the one the server announces."),
]
NoTrainer = Annotated[
    bool, typer.Option("--no-trainer", help="Leave the server's one trainer place to another.")
]
Goalie = Annotated[bool, typer.Option("--goalie", help="Join as the goalie. Start him first.")]
Opponent = Annotated[
    str, typer.Option(metavar="N", help="Whose champion plays. Default: as the server names them.")
]


class _Request(NamedTuple):
    """The flags that all three commands have, under their parameters' names."""

    host: str
    port: int
    name: str
    policy: str | None
    no_record: bool
    wait: float
    out: Path | None
    as_json: bool


def team(
    host: HostName = "localhost",
    port: Port = PLAYER_PORT,
    name: Name = DEFAULT_NAME,
    policy: PolicyName = None,
    store: Store = None,
    no_learn: NoLearn = False,
    opponent: Opponent = "",
    budget: Budget = DEFAULT_BUDGET,
    no_record: NoRecord = False,
    no_trainer: NoTrainer = False,
    watch: Watch = False,
    coach_port: CoachPort = None,
    wait: Wait = PATIENCE,
    seed: Seed = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play on a server as a whole team, in one process."""
    from touchline.wiring.keeping import Learning
    from touchline.wiring.wire import WHOLE_TEAM

    _play(
        WHOLE_TEAM[:-1] if no_trainer else WHOLE_TEAM,
        _Request(host, port, name, policy, no_record, wait, out, as_json),
        learning=Learning(not no_learn, store, opponent, budget),
        seed=seed_or_drawn(seed),
        coach_port=coach_port,
        watch=watch,
    )


def player(
    goalie: Goalie = False,
    host: HostName = "localhost",
    port: Port = PLAYER_PORT,
    name: Name = DEFAULT_NAME,
    policy: PolicyName = None,
    no_record: NoRecord = False,
    wait: Wait = PATIENCE,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play on a server as one player, as tournaments ask. He does not learn."""
    post = "goalie" if goalie else "player"
    _play([post], _Request(host, port, name, policy, no_record, wait, out, as_json))


def coach(
    host: HostName = "localhost",
    port: Port = COACH_PORT,
    name: Name = DEFAULT_NAME,
    policy: PolicyName = None,
    no_record: NoRecord = False,
    wait: Wait = PATIENCE,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Join a server as the online coach of a team that is on it."""
    _play(["coach"], _Request(host, port, name, policy, no_record, wait, out, as_json))


def _play(
    posts: Sequence[str],
    request: _Request,
    *,
    learning: Learning | None = None,
    seed: int = 0,
    coach_port: int | None = None,
    watch: bool = False,
) -> None:
    import contextlib
    import functools

    from touchline.agents.policy.policy import playbook_of
    from touchline.cli import running
    from touchline.cli.spectators import Spectators
    from touchline.cli.summary import conclude
    from touchline.runtime.protocol.client.handshake import Post, check_team_name
    from touchline.runtime.transport.udp import UdpHost, interface_towards, resolve
    from touchline.wiring import compiled
    from touchline.wiring.keeping import FROZEN, keep_knowledge, lineup_of
    from touchline.wiring.session import Session
    from touchline.wiring.wire import Venue, play_on_server

    venue = Venue(resolve(request.host, request.port), request.wait, coach_port)
    check_team_name(request.name)
    learning, records = learning or FROZEN, not request.no_record
    spectators = Spectators(watch)
    kind = "team" if len(posts) > 1 else posts[0]
    writes = records or (learning.on and learning.store is None) or request.out or watch
    output = running.run_folder(kind, request.out) if writes else contextlib.nullcontext(Path())
    with output as folder:
        lineup = lineup_of(request.name, request.policy, learning)
        playbook_of(lineup.knowledge.policy)  # the first takes a while, so not after joining
        modules = {"team": compiled.TEAM, "coach": compiled.COACH}.get(kind, compiled.PLAYER)
        needed = [*dict.fromkeys([*modules, *compiled.RECORDING * records])]
        compiled.warm_up_for(needed, announce, trials=learning.has_trials)
        recording = folder / running.RECORDING_FILE if records else None
        session = Session([lineup], seed, recording)
        if writes:
            spectators.admit(session, folder, venue.address)
        host = UdpHost(interface_towards(venue.address))
        play = functools.partial(
            play_on_server, session, host, venue, [*map(Post, posts)], announce
        )
        try:
            signal_code = running.run_until_signal(session, play)
        finally:
            saved = keep_knowledge(session, learning.store, folder)
    facts = {"recording": recording if session.actors else None, "store": saved}
    with spectators.staying(not signal_code):
        conclude(session, facts, signal_code, as_json=request.as_json)
