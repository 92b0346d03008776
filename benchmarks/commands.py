"""Times each command and API call on a small input and on a large one, start-up included.

python benchmarks/commands.py [SEED]
"""

import os
import shlex
import sys
import tempfile
import time
from pathlib import Path

from reference import running

CLI, API = "-m touchline ", "-c 'import touchline as t; {}'"
# A job's words, and what fills them for the small input and the large. Later jobs use the files
# of earlier ones, in the folders `small` and `large`.
JOBS = (
    (CLI + "match --no-learn --half-time {} --seed $SEED --out $SIZE", 30, 300),
    (CLI + "match --half-time {} --seed $SEED --store $SIZE-store", 30, 300),
    (CLI + "series default wings --games {} --seed $SEED", 4, 40),
    (CLI + "drill duel --episodes {} --seed $SEED", 5000, 50_000),
    (CLI + "drill duel --embedded --episodes {} --seed $SEED", 100, 1000),
    (CLI + "train q --runs 1 --steps {} --seed $SEED", 250_000, 2_500_000),
    (CLI + "train judgement --games {} --seed $SEED", 5, 50),
    (CLI + "replay $SIZE/match.recording", "600 cycles", "6000"),
    (CLI + "report $SIZE", "600 cycles", "6000"),
    (CLI + "store show $SIZE-store", "", ""),
    (API.format('t.read_log("$SIZE")'), "600 cycles", "6000"),
    (API.format("t.play_match(half_time={}, seed=$SEED)"), 30, 300),
    (API.format('t.play_series("default", "wings", games={}, seed=$SEED)'), 4, 40),
    (API.format('t.run_drill("duel", episodes={}, seed=$SEED)'), 5000, 50_000),
    (CLI + "--help", "", ""),
)


def timed(words: str, folder: Path) -> str:
    start = time.monotonic()
    with running([sys.executable, *shlex.split(words)], folder, "last") as program:
        usage = program.wait()
    if usage.exit_code:
        sys.exit(f"{words} failed:\n{program.errors.read_text()}")
    wall = time.monotonic() - start
    return f"{wall:5.1f} s, {usage.cpu_seconds:5.1f} s of CPU, {usage.peak_megabytes:4.0f} MB"


def main(seed: int = 1) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for words, *sizes in JOBS:
            print(words.removeprefix(CLI))
            # The first run only fills the compile cache.
            for size, amount in zip(("warm", "small", "large"), (sizes[0], *sizes)):
                filled = words.format(amount).replace("$SEED", str(seed)).replace("$SIZE", size)
                figures = timed(filled, folder)
                if size != "warm":
                    print(f"  {amount:>12} {figures}", flush=True)
        os.environ["TOUCHLINE_CACHE"] = str(folder / "empty")
        print("The first match, with nothing compiled\n  ", end=" " * 13)
        print(timed(f"{CLI}match --half-time 1 --seed {seed}", folder))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
