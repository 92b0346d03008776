"""What the comparisons of the arena with rcssserver share: starting either, and the statistics."""

import contextlib
import socket
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from reference import Program, program_path, running
from scipy import stats

SERVERS = ("rcssserver", "arena")
HOST, PORT = "127.0.0.1", 6000
START_UP_TRIES = 1500  # a first start compiles


@contextlib.contextmanager
def serving(name: str, folder: Path, options: Sequence[str]) -> Iterator[Program]:
    """One of `SERVERS`, once it answers."""
    arena = [sys.executable, "-m", "touchline", "serve"]
    command = arena if name == "arena" else [program_path("TOUCHLINE_RCSSSERVER")]
    with (
        running([*command, *options], folder, "server") as server,
        socket.socket(type=socket.SOCK_DGRAM) as probe,
    ):
        probe.settimeout(0.1)
        for _ in range(START_UP_TRIES):
            probe.sendto(b"(hello)\0", (HOST, PORT))
            with contextlib.suppress(TimeoutError):
                probe.recv(64)
                break
        else:
            sys.exit(f"{name} did not start: {server.errors.read_text()}")
        yield server


def mean_with_interval(sample: Sequence[float]) -> str:
    """The mean, and half the width of its 95% interval."""
    half = stats.t.ppf(0.975, len(sample) - 1) * stats.sem(sample)
    return f"{np.mean(sample):.4g} ± {half:.2g}"


def relative_difference(real: Sequence[float], ours: Sequence[float]) -> tuple[float, float]:
    """Welch's 95% interval of the arena's mean less rcssserver's, in percent of the latter."""
    low, high = stats.ttest_ind(ours, real, equal_var=False).confidence_interval()
    return 100 * low / np.mean(real), 100 * high / np.mean(real)


def row(name: str, real: Sequence[float], ours: Sequence[float], margin: float | None) -> str:
    """A table row. Two means agree when the interval of their difference lies within `margin`."""
    low, high = relative_difference(real, ours)
    verdict = "" if margin is None else "yes" if -margin < low and high < margin else "NO"
    means = f"{mean_with_interval(real)} | {mean_with_interval(ours)}"
    return f"| {name} | {means} | {low:+.1f}% to {high:+.1f}% | {verdict} |"
