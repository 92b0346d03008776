"""One match between programs, from choosing its ports to collecting its logs."""

import contextlib
import fcntl
import gzip
import secrets
import socket
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import attrs

from touchline.matches.external import commands
from touchline.matches.external.commands import GAME_LOG, HOST
from touchline.matches.external.frames import SHOW, judge, missing_players
from touchline.matches.external.program import Program
from touchline.matches.fixtures import Fixture, GuestTeam, LearningTeam, Mishap, Outcome, Team
from touchline.runtime.errors import UserError
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.jit.sources import cache_root

PORTS = range(10_000, 30_000)  # below those that the system hands to clients
MAX_PORT_DRAWS = 100
DATAGRAM_BYTES = 8192
LOG_COMPRESSION = 1  # higher levels cost seconds and save little

# In seconds.
POLL_PERIOD = 0.1
GUEST_PATIENCE = 60.0  # for a program to answer or join
OWN_PATIENCE = 600.0  # ours may have to compile first
STALL_PATIENCE = 120.0  # for the game log to grow
LEAVING_PATIENCE = 1.0
STORING_PATIENCE = 60.0  # for a team that learns to write its store


def play_external(fixture: Fixture) -> Outcome:
    with contextlib.ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="touchline-match-"))
        return ExternalMatch(fixture, Path(folder), cleanup).play()


class ExternalMatch:
    """Until kick-off it watches as a monitor, since the first to join plays left."""

    def __init__(self, fixture: Fixture, folder: Path, cleanup: contextlib.ExitStack) -> None:
        self._fixture, self._folder, self._cleanup = fixture, folder, cleanup
        self._programs: dict[str, Program] = {}
        self._log = folder / GAME_LOG
        self._port = 0
        self._monitor = cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self._monitor.bind((HOST, 0))
        self._monitor.settimeout(POLL_PERIOD)

    def play(self) -> Outcome:
        self._start_server()
        trouble = self._start_team("left", self._fixture.left)
        trouble = trouble or self._start_team("right", self._fixture.right)
        trouble = trouble or self._await_kick_off() or self._await_end()
        reports = {role: program.stop() for role, program in self._programs.items()}
        game_log = self._log.read_bytes() if self._log.exists() else b""
        outcome = judge(game_log.splitlines())
        if trouble:
            outcome = Outcome(None, outcome.cycles, None, trouble)
        files = {f"{role}.txt": program.output() for role, program in self._programs.items()}
        files[f"{GAME_LOG}.gz"] = gzip.compress(game_log, LOG_COMPRESSION)
        cpu = {
            role: round(float(said["cpu"]), 2) for role, said in reports.items() if "cpu" in said
        }
        return attrs.evolve(outcome, cpu_seconds=cpu, files=files)

    def _start(self, role: str, command: str, **environment: str) -> Program:
        program = Program(command, self._folder / f"{role}.txt", environment)
        self._cleanup.callback(program.stop)
        self._programs[role] = program
        return program

    def _start_server(self) -> None:
        guest = self._fixture.server
        with turn_to_start():
            self._port = free_ports()
            command = commands.server_command(self._fixture, self._port, self._folder)
            # An empty folder of configuration files means the default rules.
            server = self._start("server", command, RCSS_CONF_DIR=str(self._folder))
            deadline = time.monotonic() + (GUEST_PATIENCE if guest else OWN_PATIENCE)
            while not self._server_answers():
                what = f"the server {guest!r}" if guest else "the built-in server"
                if server.ends_within(0):
                    raise Mishap(f"{what} did not start: {server.last_words()}")
                if time.monotonic() > deadline:
                    raise UserError(f"{what} does not answer on the port that it was given")
            if guest:
                # rcssserver seeds itself with the second in which it starts.
                time.sleep(1.0 - time.time() % 1.0)

    def _server_answers(self) -> bool:
        self._monitor.sendto(b"(dispinit version 5)\0", (HOST, self._port))
        try:
            self._monitor.connect(self._monitor.recvfrom(DATAGRAM_BYTES)[1])
        except TimeoutError:
            return False
        return True

    def _start_team(self, side: str, team: Team) -> str | None:
        """Returns why the match cannot be played, if only a part of the team joins."""
        command = commands.team_command(team, side, self._port, self._fixture.seed, self._folder)
        program, server = self._start(side, command), self._programs["server"]
        guest = isinstance(team, GuestTeam)
        what = f"the team {team.command!r}" if isinstance(team, GuestTeam) else "our team"
        patience = GUEST_PATIENCE if guest else OWN_PATIENCE
        deadline, joined = time.monotonic() + patience, 0
        while joined < TEAM_SIZE:
            if SHOW.match(frame := self._frame()):
                missing = [where for where, _ in missing_players(frame)]
                if side == "right" and "left" in missing:
                    return "a player of the left team dropped out before kick-off"
                joined = max(joined, TEAM_SIZE - missing.count(side))
            if server.ends_within(0):
                raise Mishap(f"the server stopped before kick-off: {server.last_words()}")
            ended, late = program.ends_within(0), time.monotonic() >= deadline
            if joined < TEAM_SIZE and (ended or late):
                if joined:
                    return f"only {joined} players of the {side} team joined"
                if ended:
                    raise Mishap(f"{what} did not start: {program.last_words()}")
                raise UserError(f"no player of {what} joined within {patience:g} s")
        return None

    def _await_kick_off(self) -> str | None:
        """Then stop watching, which would slow the match down.

        rcssserver crashes if a monitor leaves just as a coach changes a player's type.
        """
        deadline, server = time.monotonic() + STALL_PATIENCE, self._programs["server"]
        while not ((show := SHOW.match(self._frame())) and int(show[1]) > 0):
            if server.ends_within(0):
                return None  # the game log tells how far it came
            if time.monotonic() > deadline:
                return f"the server did not kick off within {STALL_PATIENCE:g} s"
        with contextlib.suppress(ConnectionRefusedError):
            self._monitor.send(b"(dispbye)\0")
        return None

    def _frame(self) -> bytes:
        """The server's next message to its monitor; empty if none comes soon."""
        try:
            return self._monitor.recv(DATAGRAM_BYTES)
        except TimeoutError, ConnectionRefusedError:
            return b""

    def _await_end(self) -> str | None:
        """Returns what went wrong, if the server hangs."""
        written = 0
        while not self._programs["server"].ends_within(STALL_PATIENCE):
            before, written = written, self._log.stat().st_size if self._log.exists() else 0
            if written == before:
                return f"the server made no progress for {STALL_PATIENCE:g} s"
        teams = {"left": self._fixture.left, "right": self._fixture.right}
        for role, program in self._programs.items():
            learns = isinstance(teams.get(role), LearningTeam)
            program.ends_within(STORING_PATIENCE if learns else LEAVING_PATIENCE)
        return None


@contextlib.contextmanager
def turn_to_start() -> Iterator[None]:
    """A user's servers start one by one, so that no two take the same ports or the same seed."""
    cache_root().mkdir(parents=True, exist_ok=True)
    with (cache_root() / f"servers-{socket.gethostname()}.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def free_ports() -> int:
    """The first of three in a row: for players, the trainer and coaches."""
    for _ in range(MAX_PORT_DRAWS):
        port = secrets.choice(PORTS)
        with contextlib.suppress(OSError):
            for offset in (0, commands.TRAINER_PORT_OFFSET, commands.COACH_PORT_OFFSET):
                with socket.socket(type=socket.SOCK_DGRAM) as probe:
                    probe.bind((HOST, port + offset))
            return port
    raise UserError(f"found no free UDP ports between {PORTS.start} and {PORTS.stop}")
