"""What a store has gained: its team against its starting self, whole and by genes and table apart.

python benchmarks/season_gain.py STORE OUT [--games N] [--seed N] [--parts both genes table]

The series go into the folder OUT, so the same command resumes them.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from touchline.learning.store.policies import save_policy
from touchline.learning.store.store import read_revision
from touchline.matches.series.statistics import Estimate, estimate_rate

PARTS = ("both", "genes", "table")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options, series_flags = parser.parse_known_args()
    start, end = (read_revision(options.store, at).policy for at in (0, None))
    teams = end, start.with_genome(end.team.genes), end.with_genome(start.team.genes)
    options.out.mkdir(exist_ok=True)
    for name, policy in (("start", start), *zip(PARTS, teams)):
        save_policy(options.out / f"{name}.policy", policy)
    for part in options.parts:
        words = f"{part}.policy", "start.policy", f"--out={part}", "--json", *series_flags
        command = [sys.executable, "-m", "touchline", "series", *words]
        found = json.loads(subprocess.check_output(command, cwd=options.out))
        share = estimate_rate(found["wins"], found["wins"] + found["losses"])
        print(
            "{part}: {wins} wins, {draws} draws, {losses} losses;".format(part=part, **found),
            f"{share:.1%} of the decided games;",
            f"goal difference {Estimate(**found['intervals']['goal_difference']):+.2f}",
        )


if __name__ == "__main__":
    main()
