"""A drill through the trainer: embedded, on a server that is up, or on one that we start."""

import contextlib
import functools
import shlex
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import trio

from touchline.matches.external import commands
from touchline.matches.external.match import GUEST_PATIENCE, free_ports, turn_to_start
from touchline.matches.external.program import Program
from touchline.matches.fixtures import GuestTeam
from touchline.runtime.actors.joining import Party
from touchline.runtime.actors.supervisor import Pace
from touchline.runtime.errors import UserError
from touchline.runtime.game.conduct import has_referee
from touchline.runtime.protocol.client.handshake import Post
from touchline.runtime.transport.interface import Address
from touchline.runtime.transport.memory import HOST_NAME, MemoryNetwork
from touchline.runtime.transport.udp import UdpHost, interface_towards
from touchline.trainer.drills.drill import Drill
from touchline.trainer.ground.ground import DRILL_SETTINGS
from touchline.trainer.practice.plan import Who
from touchline.trainer.practice.station import ATTACKERS, DEFENDERS
from touchline.wiring.guests import admit_guests
from touchline.wiring.session import Session

Announce = Callable[[str], None]


def server_options(*, noisy: bool) -> dict[str, float]:
    eyes = {f"server::fullstate_{side}": not noisy for side in "lr"}
    logs = {f"server::{kind}_logging": False for kind in ("game", "text")}
    return {**DRILL_SETTINGS, "server::synch_mode": True, **eyes, **logs}


async def drill_embedded(session: Session, drill: Drill, *, noisy: bool) -> None:
    from touchline.arena.server.shell import host_match

    network, joined = MemoryNetwork(), trio.Event()
    async with trio.open_nursery() as nursery:
        settings = session.seed, joined, server_options(noisy=noisy)
        server = await nursery.start(host_match, network.host(), *settings)
        with Party(host := network.host()) as party:
            address = HOST_NAME, int(server.options["server::coach_port"])
            await party.join(address, Post.TRAINER, "", GUEST_PATIENCE)
            await party.gather_parameters()
            await _field_our_players(session, drill, party, HOST_NAME)
            await session.perform(host, party, Pace.LOCKSTEP, joined.set)
        nursery.cancel_scope.cancel()


async def drill_on_server(
    session: Session,
    drill: Drill,
    trainer_address: Address,
    guests: Mapping[str, GuestTeam | None],
    folder: Path,
    announce: Announce,
    patience: float = GUEST_PATIENCE,
) -> None:
    """`guests` has the teams that are not ours; one without a command is started by its owner."""
    host, machine = UdpHost(interface_towards(trainer_address)), trainer_address[0]
    with contextlib.ExitStack() as programs, Party(host, announce) as party:
        await party.join(trainer_address, Post.TRAINER, "", patience)
        await party.gather_parameters()
        rules = party.parameters.rules
        if guests and drill.shoot_out and has_referee(rules.server):
            lacks = "server::coach=true, without server::coach_w_referee"
            raise UserError(f"a shoot-out with somebody else's players needs {lacks}")
        if not rules.server.synch_mode:
            announce("The server runs in real time; server::synch_mode=true is far faster.")
        ports = int(rules.server.port), int(rules.server.olcoach_port)
        for team, guest in guests.items():
            unums = drill.defender_unums if team == DEFENDERS else drill.attacker_unums
            program = None
            if guest:
                command = commands.guest_command(guest, machine, *ports, team)
                program = Program(command, folder / f"{team.lower()}.txt")
                programs.callback(program.stop)
            else:
                announce(f"Waiting for a team named {team} at {machine}:{ports[0]}")
            check = functools.partial(_check_running, program)
            await admit_guests(host, (machine, ports[0]), team, unums, check)
        await _field_our_players(session, drill, party, machine)
        await session.perform(
            host, party, Pace.SYNCH if rules.server.synch_mode else Pace.REAL_TIME
        )


@contextlib.contextmanager
def own_server(command: str | None, seed: int, folder: Path, *, noisy: bool) -> Iterator[Address]:
    """Start a server for a drill, and give its trainer's address. With no command, it is ours."""
    with contextlib.ExitStack() as cleanup:
        with turn_to_start():
            port = free_ports()
            options = server_options(noisy=noisy) | commands.port_options(port)
            words = shlex.join(f"{name}={str(value).lower()}" for name, value in options.items())
            program = command or f"{commands.TOUCHLINE} serve --seed {seed}"
            # An empty folder of configuration files means the default rules.
            rules = {"RCSS_CONF_DIR": cleanup.enter_context(tempfile.TemporaryDirectory())}
            server = Program(f"{program.strip()} {words}", folder / "server.txt", rules)
            cleanup.callback(server.stop)
            if server.ends_within(1.0):  # by when it holds its ports
                raise UserError(f"the server {program!r} did not start: {server.last_words()}")
        yield commands.HOST, port + commands.TRAINER_PORT_OFFSET


def _check_running(program: Program | None) -> None:
    if program and program.ends_within(0):
        raise UserError(f"a team did not start: {program.last_words()}")


async def _field_our_players(session: Session, drill: Drill, party: Party, machine: str) -> None:
    """Numbers go by order of arrival, so stand-ins take those without a part, and leave again."""
    assert session.practice
    address = machine, int(party.parameters.rules.server.port)
    for team, who, unums in (
        (DEFENDERS, session.practice.defender, drill.defender_unums),
        (ATTACKERS, session.practice.attacker, drill.attacker_unums),
    ):
        for unum in range(1, max(unums, default=0) + 1) if who is not Who.GUEST else ():
            post = Post.GOALIE if unum == 1 else Post.PLAYER
            member = await party.join(address, post, team, GUEST_PATIENCE)
            if member.welcome.unum != unum:
                raise UserError(f"a team named {team} has been on this server; start it afresh")
            if unum not in unums:
                party.dismiss(member)
