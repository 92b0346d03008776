"""The server as a program of its own: on real sockets, until the match ends or a signal comes."""

import contextlib
import os
import select
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import cast

import trio

from touchline.arena.server.options import Options
from touchline.arena.server.server import Result, Server
from touchline.arena.server.shell import serve
from touchline.runtime.errors import UserError
from touchline.runtime.transport.interface import Endpoint
from touchline.runtime.transport.udp import UdpEndpoint, UdpHost

PORTS = ("server::port", "server::coach_port", "server::olcoach_port")
TEAM_COMMANDS = ("server::team_l_start", "server::team_r_start")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
TEAM_EXIT_WAIT = 1.0  # seconds


class Launcher:
    """Runs the user's `team_l_start`, and `team_r_start` once the left side is taken."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._waiting = {team: str(server.options[name]) for team, name in enumerate(TEAM_COMMANDS)}
        self._started: list[subprocess.Popen[bytes]] = []

    def start_due_teams(self) -> None:
        for team in list(self._waiting):
            due = team == 0 or self._server.venue.names[0]
            if due and (command := self._waiting.pop(team)):
                process = subprocess.Popen(command, shell=True, stdout=sys.stderr, process_group=0)
                self._started.append(process)

    def stop_teams(self) -> None:
        """Start scripts leave their agents in the background, where they ignore SIGINT."""
        for process in self._started:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGTERM)
        for process in self._started:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(TEAM_EXIT_WAIT)


def _block_on(endpoint: Endpoint, seconds: float) -> None:
    select.select([cast(UdpEndpoint, endpoint)], [], [], seconds)


def check_ports(bind: str, options: Options) -> None:
    """Fail now on a busy port or a wrong address, rather than after compiling."""
    with contextlib.closing(UdpHost(bind)) as host:
        for name in PORTS:
            host.open(int(options[name]))


def run_standalone(bind: str, options: Options, seed: int, say: Callable[[str], None]) -> Result:
    try:
        return trio.run(_run, bind, options, seed, say)
    except* UserError as failures:
        raise failures.exceptions[0] from None


async def _run(bind: str, options: Options, seed: int, say: Callable[[str], None]) -> Result:
    with contextlib.ExitStack() as cleanup:
        signals = cleanup.enter_context(trio.open_signal_receiver(*STOP_SIGNALS))
        host = cleanup.enter_context(contextlib.closing(UdpHost(bind)))
        server = cleanup.enter_context(contextlib.closing(Server(host, options, seed)))
        launcher = Launcher(server)
        cleanup.callback(launcher.stop_teams)
        players, trainer, coaches = (options[name] for name in PORTS)
        say(f"Serving on {bind} with seed {seed}. Ctrl-C stops it.")
        say(f"Ports: {players} players and monitors, {trainer} trainer, {coaches} coaches.")

        async def stop_on_signal() -> None:
            await anext(signals)
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(stop_on_signal)
            await serve(server, launcher.start_due_teams, _block_on)
            nursery.cancel_scope.cancel()
    return server.result()
