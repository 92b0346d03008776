"""Let unmodified teams play on one of the servers. Each match leaves its logs in a folder.

python benchmarks/arena/host_matches.py arena out/arena --games 40
python benchmarks/arena/host_matches.py arena out/shoot-out --right cyrus --full-rules
"""

import argparse
import json
import os
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

from programs import PORT, SERVERS, TEAM_VARIABLES, program, running, server

OPTIONS = {
    "synch_mode": "true",
    "auto_mode": "true",
    "connect_wait": 2000,
    "kick_off_wait": 20,
    "game_over_wait": 5,
    "game_log_fixed": "true",
    "game_log_fixed_name": "match",
    "text_log_fixed": "true",
    "text_log_fixed_name": "match",
}
NORMAL_TIME_ONLY = {"nr_extra_halfs": 0, "penalty_shoot_outs": "false"}


def wait_until_listening(process: subprocess.Popen[bytes]) -> None:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.settimeout(0.1)
        while process.poll() is None:
            probe.sendto(b"(hello)\0", ("127.0.0.1", PORT))
            try:
                probe.recv(64)
            except TimeoutError:
                continue
            return
    raise SystemExit("the server did not start")


def play(arguments: argparse.Namespace, folder: Path) -> float:
    """Play one match, and return the server's CPU seconds."""
    folder.mkdir(parents=True)
    settings = OPTIONS | {"game_log_dir": f"'{folder}'", "text_log_dir": f"'{folder}'"}
    settings |= {} if arguments.full_rules else NORMAL_TIME_ONLY
    options = [f"server::{name}={value}" for name, value in settings.items()]
    with ExitStack() as stack:
        host = stack.enter_context(server(arguments.server, options + arguments.option))
        output = stack.enter_context((folder / "teams.txt").open("wb"))
        wait_until_listening(host)
        for name, team in (("HA", arguments.left), ("HB", arguments.right)):
            start = [program(TEAM_VARIABLES[team]), "-h", "127.0.0.1", "-t", name]
            stack.enter_context(running(start, output)).wait()
        usage = os.wait4(host.pid, 0)[2]
    seconds = usage.ru_utime + usage.ru_stime
    (folder / "cpu.json").write_text(json.dumps({"server": seconds, "system": usage.ru_stime}))
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", choices=SERVERS)
    parser.add_argument("out", type=Path)
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--left", choices=TEAM_VARIABLES, default="helios")
    parser.add_argument("--right", choices=TEAM_VARIABLES, default="helios")
    parser.add_argument("--full-rules", action="store_true", help="with extra time and shoot-out")
    parser.add_argument("--option", action="append", default=[], help="one more for the server")
    arguments = parser.parse_args()
    for game in range(1, arguments.games + 1):
        seconds = play(arguments, arguments.out.resolve() / f"{game:02d}")
        print(f"match {game}: {seconds:.2f} CPU s in the server", flush=True)


if __name__ == "__main__":
    main()
