"""Embedded matches with learning on, each replayed in a fresh process, and what recording costs.

python benchmarks/recordings.py [COUNT [FIRST_SEED]]

Every fourth match is also played without recording, and must have the same digest.
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from reference import running

UNRECORDED_PERIOD = 4


def touchline(folder: Path, *arguments: str) -> dict[str, Any]:
    command = [sys.executable, "-m", "touchline", *arguments, "--json"]
    with running(command, folder, "last") as program:
        usage = program.wait()
    if usage.exit_code:
        raise SystemExit(program.output.read_text() + program.errors.read_text())
    return json.loads(program.output.read_text()) | vars(usage)


def measure(seed: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        folder, command = Path(name), ("match", "--budget", "0", "--seed", str(seed))
        match = touchline(folder, *command)
        replay = touchline(folder, "replay", match["recording"])
        figures = {
            "match_cpu_seconds": match["cpu_seconds"],
            "match_peak_megabytes": match["peak_megabytes"],
            "recording_megabytes": (folder / match["recording"]).stat().st_size / 1e6,
            "replay_share_of_match": replay["cpu_seconds"] / match["cpu_seconds"],
            "q_updates": match["q_updates"],
            "generation_swaps": match["generation_swaps"],
        }
        if seed % UNRECORDED_PERIOD == 0:
            bare = touchline(folder, *command, "--no-record")
            if bare["digest"] != match["digest"]:
                raise SystemExit(f"seed {seed} gave two digests")
            figures["recording_adds_cpu"] = match["cpu_seconds"] / bare["cpu_seconds"] - 1
            figures["recording_adds_megabytes"] = match["peak_megabytes"] - bare["peak_megabytes"]
    return figures


def main(count: int = 20, first_seed: int = 100) -> None:
    with tempfile.TemporaryDirectory() as name:
        touchline(Path(name), "match", "--half-time", "1")  # fills the compile cache
    rows = [measure(seed) for seed in range(first_seed, first_seed + count)]
    print(f"{count} matches replayed with no difference. Least, median and most:")
    for key in dict.fromkeys(key for row in rows for key in row):
        values = [row[key] for row in rows if key in row]
        print(f"  {key:26}{min(values):9.2f}{statistics.median(values):9.2f}{max(values):9.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
