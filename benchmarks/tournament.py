"""An exported team against helios-base on rcssserver, started as a league runner would start it.

python benchmarks/tournament.py FOLDER [--user nobody] [--real-time]

FOLDER comes from `touchline export`. Changing user needs root.
"""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path

from reference import COMMAND_LOG, GAME_LOG, helios, rcssserver, running
from server_logs import missed_cycles, play_on_frames

START_ALL = 'cd /; for number in $(seq 12); do "$0/start" localhost "$0" $number; done'
PATIENCE_SECONDS, POLL_SECONDS = 60, 0.05
TEAM = "Touchline"


def seconds_until_joined(server_output: Path) -> float:
    began = time.monotonic()
    while server_output.read_text().count(f"({TEAM}") < 12:
        if time.monotonic() - began > PATIENCE_SECONDS:
            raise SystemExit(f"not all have joined; see {server_output.parent}")
        time.sleep(POLL_SECONDS)
    return round(time.monotonic() - began, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("team", type=Path)
    parser.add_argument("--user", help="to start the team as")
    parser.add_argument("--real-time", action="store_true")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="touchline-tournament-"))
    as_user = ["setpriv", f"--reuid={options.user}", "--regid=65534", "--clear-groups"]
    start = [*(as_user if options.user else []), "sh", "-c", START_ALL, options.team.absolute()]
    settings = [] if options.real_time else ["server::synch_mode=true"]
    with rcssserver(folder, settings) as server, running(start, folder, "ours") as ours:
        joined = seconds_until_joined(server.output)
        with helios(folder) as opponents:
            usage = ours.wait()
            opponents.wait()
        server.wait()
    frames = play_on_frames(folder / GAME_LOG)
    figures = {
        "seconds_until_all_joined": joined,
        "summaries": sorted({*ours.output.read_text().splitlines()}),
        "missed_cycles": missed_cycles(folder / COMMAND_LOG, frames, TEAM),
        "play_on_cycles": len(frames),
        "exit_code": usage.exit_code,
        "cpu_seconds": round(usage.cpu_seconds, 1),
        "peak_megabytes_each": round(usage.peak_megabytes),
        "folder": os.fspath(folder),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
