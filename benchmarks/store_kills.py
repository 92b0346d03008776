"""Kills two runs that learn in one store, at random moments, and checks that nothing is lost.

python benchmarks/store_kills.py [KILLS] [SEED]
"""

import contextlib
import io
import json
import os
import random
import signal
import sys
import tempfile
import time
from pathlib import Path

from touchline.cli.app import run
from touchline.learning.store.store import read_revision

RUNS = 2  # at once
LONGEST_LIFE = 1.5  # seconds, for several matches
SEEDS_PER_RUN = 1000
MATCH = "match", "--store=s", "--half-time=1", "--budget=0", "--no-record", "--json"


def play(name: int, seeds: range) -> None:
    with (
        open(f"{name}.out", "w", buffering=1) as reports,
        contextlib.redirect_stdout(reports),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        for seed in seeds:
            run([*MATCH, f"--seed={seed}"])


def start_run(number: int) -> int:
    """A fork, so that its life is spent on matches and not on starting up."""
    if child := os.fork():
        return child
    play(number, range(number * SEEDS_PER_RUN, (number + 1) * SEEDS_PER_RUN))
    os._exit(1)


def main(kills: int = 100, seed: int = 0) -> None:
    chance, reported, cut_writes = random.Random(seed), set(), 0
    play(0, range(1))
    for first in range(1, kills + 1, RUNS):
        numbers = range(first, first + RUNS)
        for child in [start_run(number) for number in numbers]:
            time.sleep(chance.uniform(0.0, LONGEST_LIFE / RUNS))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            cut_writes += any(Path("s").rglob(".*"))
            read_revision(Path("s"))
        for output in (Path(f"{number}.out") for number in numbers):
            lines = output.read_text().split("\n")[:-1] if output.exists() else []
            reported |= {json.loads(line)["seed"] for line in lines}
        if lost := reported - {match.seed for match in read_revision(Path("s")).matches}:
            sys.exit(f"The store lacks the finished matches with seeds {sorted(lost)}")
    if not reported:
        sys.exit("No run lived to finish a match, so this shows nothing; try on an idle machine")
    print(f"After each of {kills} kills the store opened; {cut_writes} times beside a cut write.")
    print(f"It holds all {len(reported)} matches that were reported finished.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(*map(int, sys.argv[1:]))
