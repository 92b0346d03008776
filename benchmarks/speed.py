"""Times each way to play a match beside the reference match, and profiles the fast one by stage.

TOUCHLINE_RCSSSERVER is the server's path, and TOUCHLINE_HELIOS that of helios-base's start.sh.
Without them there are no ratios. Run it on an idle machine.
"""

import argparse
import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

from stages import time_stages

from touchline.agents.policy.policy import playbook_of
from touchline.arena.setup import MATCH_SETTINGS, digest_text
from touchline.learning.store.policies import load_policy
from touchline.matches.fast import FastMatch
from touchline.matches.fixtures import FAST_MODULE
from touchline.runtime.jit.decorators import load_entries
from touchline.runtime.jit.warmup import compile_missing, warm_up
from touchline.wiring import compiled

TEAM = "default"
PROFILED_MATCHES = 2
SERVE = shlex.join([sys.executable, "-m", "touchline", "serve"])


@dataclass
class Run:
    report: dict[str, Any]
    cpu_seconds: float  # user and system, of all its processes
    wall_seconds: float

    @property
    def parts(self) -> dict[str, float]:
        """The CPU seconds of each program in a series' first match."""
        return self.report["matches"][0]["cpu_seconds"]


def children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def touchline(options: argparse.Namespace, *words: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        shared = f"--seed={options.seed}", f"--half-time={options.half_time}", f"--out={folder}"
        command = [sys.executable, "-m", "touchline", *words, *shared, "--json"]
        cpu, start = children_cpu(), time.monotonic()
        done = subprocess.run(command, capture_output=True, text=True)
        cpu, wall = children_cpu() - cpu, time.monotonic() - start
    if done.returncode or (report := json.loads(done.stdout)).get("invalid"):
        sys.exit(f"{shlex.join(command)} failed:\n{done.stderr}")
    return Run(report, cpu, wall)


def time_programs(options: argparse.Namespace) -> tuple[float | None, dict[str, float]]:
    """The reference match's CPU seconds, and those of the programs on the wire."""
    server, helios = map(os.environ.get, ("TOUCHLINE_RCSSSERVER", "TOUCHLINE_HELIOS"))
    if not (server and helios):
        print("No reference: set TOUCHLINE_RCSSSERVER and TOUCHLINE_HELIOS.\n")
        wire = touchline(options, "series", TEAM, TEAM, "--games=1", "--server", SERVE).parts
        return None, {"touchline serve": wire["server"], "touchline team on it": wire["team"]}
    guest, hosted = f"cmd:{shlex.quote(helios)}", ("--games=1", "--server", shlex.quote(server))
    reference = touchline(options, "series", guest, guest, *hosted).parts
    wire = touchline(options, "series", TEAM, guest, *hosted).parts
    share = wire["opponent"] / wire["team"]
    return sum(reference.values()), {
        "reference match": sum(reference.values()),
        "  its rcssserver": reference["server"],
        "  each helios-base": (reference["team"] + reference["opponent"]) / 2,
        f"touchline team (1/{share:.1f} of the helios-base it met)": wire["team"],
    }


def profile(options: argparse.Namespace) -> dict[str, float]:
    """CPU seconds a match, by stage."""
    warm_up([FAST_MODULE])
    load_entries("stages")
    books = [playbook_of(load_policy(TEAM))] * 2
    settings = {**MATCH_SETTINGS, "server::half_time": options.half_time}
    seconds: Counter[str] = Counter()
    for seed in range(options.seed, options.seed + PROFILED_MATCHES):
        match = FastMatch(books, seed, settings)
        seconds.update(time_stages(match))
        if digest_text(match.arena) != FastMatch(books, seed, settings).finish().digest:
            sys.exit("stages.py no longer plays the fast loop's match")
    return {stage: total / PROFILED_MATCHES for stage, total in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="in each series of fast matches")
    parser.add_argument("--half-time", type=int, default=300, help="in seconds")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    compile_missing([FAST_MODULE, *compiled.MATCH], print)
    stages = profile(options)

    reference, costs = time_programs(options)
    fast = "series", TEAM, TEAM
    one, two = (
        touchline(options, *fast, f"--games={options.games}", f"--jobs={n}") for n in (1, 2)
    )
    embedded = touchline(options, "match", "--budget=0")
    costs |= {
        "embedded match, learning without trials, recorded": embedded.cpu_seconds,
        "fast match, alone": touchline(options, *fast, "--games=1").cpu_seconds,
        f"fast match, in a series of {options.games}": one.cpu_seconds / options.games,
    }
    print(
        f"{'One match, start-up included':<52}{'CPU s':>8}{'  of the reference' * bool(reference)}"
    )
    for way, seconds in costs.items():
        print(f"{way:<52}{seconds:8.2f}" + (f"  1/{reference / seconds:.1f}" if reference else ""))

    rates = [60 * options.games / run.wall_seconds for run in (one, two)]
    print("\nMatches a minute: {:.1f} with one job, {:.1f} with two".format(*rates), end=", ")
    print(f"{rates[1] / rates[0]:.2f} times as many")

    print(f"\n{'Stage of a fast match':<52}{'CPU s':>8}  share")
    for stage, seconds in stages.items():
        print(f"{stage:<52}{seconds:8.3f}  {seconds / sum(stages.values()):.0%}")


if __name__ == "__main__":
    main()
