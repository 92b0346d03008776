"""One match on rcssserver against helios-base: CPU, memory, missed cycles, position error, replay.

python benchmarks/wire.py [--real-time] [--side right] [--trouble crashes|latency] [-- TEAM FLAGS]
"""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from reference import COMMAND_LOG, GAME_LOG, helios, rcssserver, running
from server_logs import mean_position_error, missed_cycles, play_on_frames

TEAM = "Touchline"
TOUCHLINE = [sys.executable, "-m", "touchline"]
JOINING_SECONDS = 3.0


def play(folder: Path, options: argparse.Namespace) -> dict[str, Any]:
    settings = [f"server::half_time={options.half_time}"]
    settings += [] if options.real_time else ["server::synch_mode=true"]
    troubled = [sys.executable, str(Path(__file__).with_name("troubled.py")), options.trouble]
    command = [*(troubled if options.trouble else TOUCHLINE), "team", "--json", "--out", "team"]
    starts = {
        "ours": lambda: running([*command, *options.flags], folder, "ours"),
        "helios": lambda: helios(folder),
    }
    with rcssserver(folder, settings) as server, contextlib.ExitStack() as stack:
        programs = {}
        for name in sorted(starts, reverse=options.side == "left"):
            programs[name] = stack.enter_context(starts[name]())
            time.sleep(JOINING_SECONDS)
        ours, theirs, hosting = programs["ours"].wait(), programs["helios"].wait(), server.wait()
    lines = programs["ours"].output.read_text().splitlines()
    report = {key: value for line in lines for key, value in json.loads(line).items()}
    playing_cpu_seconds = ours.cpu_seconds - report["trial_cpu_seconds"]
    return report | {
        "exit_code": ours.exit_code,
        "cpu_seconds": round(playing_cpu_seconds, 2),
        "peak_megabytes": round(ours.peak_megabytes),
        "helios_cpu_seconds": round(theirs.cpu_seconds, 2),
        "server_cpu_seconds": round(hosting.cpu_seconds, 2),
        "share_of_helios": round(playing_cpu_seconds / theirs.cpu_seconds, 3),
        "server_waited_in_vain": server.errors.read_text().count("missed a cycle"),
    }


def examine(folder: Path, recording: str | None, *, replays: bool) -> dict[str, Any]:
    frames = play_on_frames(folder / GAME_LOG)
    missed = missed_cycles(folder / COMMAND_LOG, frames, TEAM)
    figures: dict[str, Any] = {
        "play_on_cycles": len(frames),
        "missed_cycles": missed,
        "body_command_share": round(1 - sum(missed.values()) / (11 * len(frames)), 5),
    }
    if recording and replays:
        with running([*TOUCHLINE, "replay", recording], folder, "replay") as replay:
            usage = replay.wait()
        figures |= {
            "recording_megabytes": round((folder / recording).stat().st_size / 1e6, 2),
            "replay": replay.output.read_text().strip(),
            "replay_cpu_seconds": round(usage.cpu_seconds, 2),
            "mean_position_error": round(mean_position_error(folder / recording, frames), 4),
        }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real-time", action="store_true")
    parser.add_argument("--side", choices=["left", "right"], default="left")
    parser.add_argument("--half-time", type=int, default=300, help="in seconds")
    parser.add_argument("--trouble", choices=["crashes", "latency"], help="see troubled.py")
    parser.add_argument("flags", nargs="*", help="for `touchline team`")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="touchline-wire-"))
    # With no server up yet, this only fills the compile cache.
    subprocess.run([*TOUCHLINE, "team", "--wait", "0"], cwd=folder, capture_output=True)
    figures = play(folder, options)
    figures |= examine(folder, figures["recording"], replays=options.trouble != "crashes")
    print(json.dumps(figures | {"folder": str(folder)}))


if __name__ == "__main__":
    main()
