"""Short matches on a faulty network: python benchmarks/bad_network.py [COUNT [FIRST_SEED]]"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import trio
import trio.testing

from touchline.testing.bad_network import play_on_bad_network


def main(count: int = 200, first_seed: int = 0) -> None:
    totals: Counter[str] = Counter()
    for seed in range(first_seed, first_seed + count):
        with tempfile.TemporaryDirectory() as folder:
            clock = trio.testing.MockClock(autojump_threshold=0)
            try:
                report, faults = trio.run(play_on_bad_network, seed, Path(folder, "r"), clock=clock)
            except AssertionError as failure:
                print(failure, flush=True)
                totals["failed"] += 1
            else:
                totals.update(faults, passed=1, cycles=report.cycles, goals=sum(report.goals))
    print(dict(totals))
    sys.exit(totals["failed"] > 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
