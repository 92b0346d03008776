"""Unmodified teams on the arena and on rcssserver: do their matches look alike, and at what cost?

    python benchmarks/arena_matches.py play OUT --games 40     # on both servers, by turns
    python benchmarks/arena_matches.py compare OUT
    python benchmarks/arena_matches.py play OUT --server arena --right cyrus --shoot-out

Needs the variables of reference.py, and TOUCHLINE_CYRUS for Cyrus2DBase's start.sh.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
from reference import LEAGUE_MATCH, program_path, running
from two_servers import HOST, SERVERS, row, serving

TEAMS = {"helios": "TOUCHLINE_HELIOS", "cyrus": "TOUCHLINE_CYRUS"}
OPTIONS = (*LEAGUE_MATCH, "server::synch_mode=true", "server::kick_off_wait=20")
# Halves this short nearly always end level, and leave extra time and the shoot-out to be played.
SHOOT_OUT = (
    "server::half_time=5",
    "server::nr_extra_halfs=2",
    "server::extra_half_time=5",
    "server::penalty_shoot_outs=true",
)
MARGIN = 15.0  # percent
HELD_TO_MARGIN = ("kicks", "tackles", "restarts", "final stamina")
RESTARTS = ("kick_off", "kick_in", "free_kick", "indirect_free_kick", "corner_kick", "goal_kick")

CONDITION = re.compile(r"\(s (\S+) \S+ \S+ (\S+)\)(?: \(f . \d+\))? \(c ([\d ]+)\)")
CALL = re.compile(r"\t\(referee ([a-z_]+?)(?:_[lr])?(?:_\d+)?\)")
KICK_COUNT, TACKLE_COUNT = 0, 8


def start_command(team: str, name: str) -> list[str]:
    """Cyrus2DBase's players crash unless they start in the folder that holds their network."""
    script = Path(program_path(TEAMS[team])).resolve()
    return ["env", f"--chdir={script.parent}", str(script), "-h", HOST, "-t", name]


def play(server: str, folder: Path, arguments: argparse.Namespace) -> None:
    folder.mkdir(parents=True)
    options = [*OPTIONS, *(SHOOT_OUT if arguments.shoot_out else ()), *arguments.option]
    with (
        serving(server, folder, options) as host,
        running(start_command(arguments.left, "A"), folder, "a"),
        running(start_command(arguments.right, "B"), folder, "b"),
    ):
        seconds = host.wait().cpu_seconds
    (folder / "cpu.json").write_text(json.dumps({"server": seconds}))
    print(f"{folder}: {seconds:.2f} CPU s in the server", flush=True)


def figures(folder: Path) -> dict[str, float]:
    """Of one match, both teams together, from its logs."""
    game_log = next(folder.glob("*.rcg")).read_text()
    players = CONDITION.findall(game_log[game_log.rindex("(show") :])
    counts = np.array([player[2].split() for player in players], int).sum(axis=0)
    calls = Counter(CALL.findall(next(folder.glob("*.rcl")).read_text()))
    return {
        "kicks": counts[KICK_COUNT],
        "tackles": counts[TACKLE_COUNT],
        "restarts": sum(calls[name] for name in RESTARTS),
        "final stamina": np.mean([float(player[0]) for player in players]),
        "final stamina capacity": np.mean([float(player[1]) for player in players]),
        "goals": calls["goal"],
        "fouls": calls["foul_charge"],
        "offsides": calls["offside"],
        "server's CPU, s": json.loads((folder / "cpu.json").read_text())["server"],
    }


def compare(out: Path) -> None:
    real, ours = (
        [figures(done.parent) for done in sorted((out / server).glob("*/cpu.json"))]
        for server in SERVERS
    )
    print(f"| Per match | rcssserver ({len(real)}) | Arena ({len(ours)}) | Difference | Agree |")
    print("|---|---|---|---|---|")
    for name in real[0]:
        samples = [[match[name] for match in matches] for matches in (real, ours)]
        print(row(name, *samples, MARGIN if name in HELD_TO_MARGIN else None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["play", "compare"])
    parser.add_argument("out", type=Path)
    parser.add_argument("--games", type=int, default=1, help="matches that OUT holds are kept")
    parser.add_argument("--server", choices=SERVERS, help="only this one")
    parser.add_argument("--left", choices=TEAMS, default="helios")
    parser.add_argument("--right", choices=TEAMS, default="helios")
    parser.add_argument("--shoot-out", action="store_true")
    parser.add_argument("--option", action="append", default=[], help="one more for the server")
    arguments = parser.parse_args()
    if arguments.action == "compare":
        compare(arguments.out)
        return
    for game in range(1, arguments.games + 1):
        for server in [arguments.server] if arguments.server else SERVERS:
            folder = arguments.out.resolve() / server / f"{game:02d}"
            if not folder.exists():
                play(server, folder, arguments)


if __name__ == "__main__":
    main()
