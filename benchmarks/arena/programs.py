"""Starting the two servers and other people's teams, whose paths come from the environment."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

SERVERS = ("arena", "rcssserver")
TEAM_VARIABLES = {"helios": "TOUCHLINE_HELIOS", "cyrus": "TOUCHLINE_CYRUS"}
PORT = 6000


def program(variable: str) -> str:
    return os.environ.get(variable) or sys.exit(f"set {variable} to the program's path")


@contextmanager
def running(
    command: Sequence[str], output: IO[bytes] | int = subprocess.DEVNULL, **variables: str
) -> Iterator[subprocess.Popen[bytes]]:
    """Run `command` in a process group of its own, and kill that group afterwards."""
    process = subprocess.Popen(
        command, stdout=output, stderr=output, env=os.environ | variables, process_group=0
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def server(name: str, options: Sequence[str]) -> Iterator[subprocess.Popen[bytes]]:
    """One of `SERVERS`, with no configuration but `options`."""
    arena = [sys.executable, "-m", "touchline", "serve"]
    command = arena if name == "arena" else [program("TOUCHLINE_RCSSSERVER")]
    with (
        tempfile.TemporaryDirectory() as empty,
        running([*command, *options], RCSS_CONF_DIR=empty) as process,
    ):
        yield process
