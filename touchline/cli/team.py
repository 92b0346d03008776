"""`touchline team`, `player` and `coach`: our agents on somebody's server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from touchline.cli.options import (
    DEFAULT_NAME,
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

if TYPE_CHECKING:
    from touchline.wiring.wire import Venue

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


class _Output(NamedTuple):
    folder: Path | None
    records: bool
    as_json: bool
    watch: bool = False


class _Learning(NamedTuple):
    learns: bool
    store: Path | None
    seed: int


NOT_LEARNING = _Learning(False, None, 0)


def team(
    host: HostName = "localhost",
    port: Port = PLAYER_PORT,
    name: Name = DEFAULT_NAME,
    policy: PolicyName = None,
    store: Store = None,
    no_learn: NoLearn = False,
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
    from touchline.wiring.wire import WHOLE_TEAM

    venue = _venue(host, port, wait, coach_port)
    posts = WHOLE_TEAM[:-1] if no_trainer else WHOLE_TEAM
    learning = _Learning(not no_learn, store, seed_or_drawn(seed))
    _play(venue, posts, name, policy, _Output(out, not no_record, as_json, watch), learning)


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
    posts = ("goalie" if goalie else "player",)
    _play(_venue(host, port, wait), posts, name, policy, _Output(out, not no_record, as_json))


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
    _play(_venue(host, port, wait), ("coach",), name, policy, _Output(out, not no_record, as_json))


def _venue(host: str, port: int, wait: float, coach_port: int | None = None) -> "Venue":
    from touchline.runtime.transport.udp import resolve
    from touchline.wiring.wire import Venue

    return Venue(resolve(host, port), wait, coach_port)


def _play(
    venue: "Venue",
    posts: tuple[str, ...],
    name: str,
    policy: str | None,
    output: _Output,
    learning: _Learning = NOT_LEARNING,
) -> None:
    import contextlib
    import functools

    from touchline.agents.policy.policy import playbook_of
    from touchline.cli import running
    from touchline.cli.spectators import Spectators
    from touchline.cli.summary import conclude
    from touchline.runtime.jit.warmup import warm_up
    from touchline.runtime.protocol.client.handshake import Post, check_team_name
    from touchline.runtime.transport.udp import UdpHost, interface_towards
    from touchline.wiring import compiled
    from touchline.wiring.cast import Lineup
    from touchline.wiring.session import Session
    from touchline.wiring.wire import play_on_server

    check_team_name(name)
    (out, records, as_json, watch), (learns, store, seed) = output, learning
    spectators = Spectators(watch)
    kind = "team" if len(posts) > 1 else posts[0]
    writes = records or (learns and store is None) or out or watch
    with (
        running.reserved(store, learns),
        running.run_folder(kind, out) if writes else contextlib.nullcontext(Path()) as folder,
    ):
        knowledge = running.starting_knowledge(policy, store)
        playbook_of(knowledge.policy)  # the first takes a while, and must not come after joining
        modules = {"team": compiled.TEAM, "coach": compiled.COACH}.get(kind, compiled.PLAYER)
        warm_up([*dict.fromkeys([*modules, *compiled.RECORDING * records])], announce)
        recording = folder / running.RECORDING_FILE if records else None
        session = Session([Lineup(name, knowledge, learns)], seed, recording)
        if writes:
            spectators.admit(session, folder, venue.address)
        host = UdpHost(interface_towards(venue.address))
        play = functools.partial(
            play_on_server, session, host, venue, [*map(Post, posts)], announce
        )
        try:
            signal_code = running.run_until_signal(session, play)
        finally:
            saved = running.keep_knowledge(session, store, folder)
    facts = {"recording": recording if session.actors else None, "store": saved}
    with spectators.staying(not signal_code):
        conclude(session, facts, signal_code, as_json=as_json)
