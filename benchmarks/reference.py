"""Starts rcssserver and helios-base for a benchmark, and accounts for their CPU. Linux only.

TOUCHLINE_RCSSSERVER is the server's path, and TOUCHLINE_HELIOS that of helios-base's start.sh.
"""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
START_UP_SECONDS = 0.5
LEAGUE_MATCH = (
    "server::auto_mode=true",
    "server::nr_extra_halfs=0",
    "server::penalty_shoot_outs=false",
    "server::connect_wait=3000",
    "server::game_over_wait=20",
    "server::game_log_fixed=true",
    "server::game_log_dated=false",
    "server::text_log_fixed=true",
    "server::text_log_dated=false",
)
GAME_LOG, COMMAND_LOG = "rcssserver.rcg", "rcssserver.rcl"


@dataclass
class Usage:
    cpu_seconds: float = 0.0
    peak_megabytes: float = 0.0  # resident, of the largest process
    exit_code: int = 0


class Program:
    """A command and all that it starts, in a process group of their own."""

    def __init__(self, command: Sequence[str | Path], folder: Path, name: str) -> None:
        # A start script's agents outlive it; this makes them ours to wait for.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self.output, self.errors = folder / f"{name}.out", folder / f"{name}.err"
        environment = os.environ | {"RCSS_CONF_DIR": str(folder)}
        with self.output.open("w") as output, self.errors.open("w") as errors:
            self._process = subprocess.Popen(
                command, cwd=folder, env=environment, stdout=output, stderr=errors, process_group=0
            )

    def wait(self) -> Usage:
        usage = Usage()
        with contextlib.suppress(ChildProcessError):
            while True:
                _, status, used = os.wait4(-self._process.pid, 0)
                usage.cpu_seconds += used.ru_utime + used.ru_stime
                usage.peak_megabytes = max(usage.peak_megabytes, used.ru_maxrss / 1024)
                usage.exit_code = usage.exit_code or os.waitstatus_to_exitcode(status)
        self._process.returncode = usage.exit_code
        return usage

    def stop(self) -> None:
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGTERM)
            self.wait()


def program_path(variable: str) -> str:
    return os.environ.get(variable) or sys.exit(f"set {variable}; see benchmarks/reference.py")


@contextlib.contextmanager
def running(command: Sequence[str | Path], folder: Path, name: str) -> Iterator[Program]:
    program = Program(command, folder, name)
    try:
        yield program
    finally:
        program.stop()


@contextlib.contextmanager
def rcssserver(folder: Path, options: Sequence[str]) -> Iterator[Program]:
    command = [program_path("TOUCHLINE_RCSSSERVER"), *LEAGUE_MATCH, *options]
    with running(command, folder, "server") as server:
        time.sleep(START_UP_SECONDS)
        yield server


def helios(folder: Path) -> contextlib.AbstractContextManager[Program]:
    return running([program_path("TOUCHLINE_HELIOS")], folder, "helios")
