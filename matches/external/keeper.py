"""Runs one shell command, and stops all that it started once standard input closes.

The input also closes when the parent is killed, so nothing is ever left behind. It reports on
standard output: `exit CODE` for the command, and on Linux `cpu SECONDS` for it and all its
descendants. It ends with the last of them, and imports nothing of Touchline's.
"""

import contextlib
import ctypes
import os
import resource
import select
import signal
import sys
import time
from pathlib import Path

LINUX = sys.platform == "linux"
PR_SET_CHILD_SUBREAPER = 36
POLL_PERIOD, STOP_PATIENCE = 0.05, 2.0  # seconds


def _report(line: str) -> None:
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), f"{line}\n".encode())


def _signal(pid: int, number: int) -> bool:
    try:
        os.kill(pid, number)
    except ProcessLookupError, PermissionError:
        return False
    return True


def _any_left(shell: int) -> bool:
    try:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == shell:
                _report(f"exit {os.waitstatus_to_exitcode(ended[1])}")
    except ChildProcessError:
        return not LINUX and _signal(-shell, 0)
    return True


def _strays(shell: int) -> list[int]:
    """Our children, adopted ones included, that have left the command's process group."""
    strays = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, ValueError):
            _state, parent, group = stat.read_bytes().rpartition(b")")[2].split()[:3]
            if int(parent) == os.getpid() and int(group) != shell:
                strays.append(int(stat.parent.name))
    return strays


def _stop(shell: int) -> None:
    deadline, asked = time.monotonic() + STOP_PATIENCE, set()
    while _any_left(shell):
        for pid in (-shell, *_strays(shell)):
            if time.monotonic() > deadline:
                _signal(pid, signal.SIGKILL)
            elif pid not in asked:
                asked.add(pid)
                _signal(pid, signal.SIGTERM)
        time.sleep(POLL_PERIOD)


def main(command: str) -> None:
    if LINUX:
        # A start script's players outlive it. This makes them ours to wait for and to count.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    streams = [(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0), (os.POSIX_SPAWN_DUP2, 2, 1)]
    shell = os.posix_spawn(
        "/bin/sh",
        ["sh", "-c", command],
        os.environ,
        file_actions=streams,
        setpgroup=0,
        setsigdef=[signal.SIGPIPE],
    )
    try:
        while _any_left(shell) and not select.select([sys.stdin], [], [], POLL_PERIOD)[0]:
            pass
    finally:
        _stop(shell)
    if LINUX:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        _report(f"cpu {used.ru_utime + used.ru_stime}")


if __name__ == "__main__":
    main(sys.argv[1])
