"""What a user's Python costs, beside the reference match. See speed.py for the two variables."""

import argparse
import os
import shlex
import tempfile
from pathlib import Path
from statistics import median

from speed import touchline

STRIKER = (Path(__file__).parents[1] / "examples" / "striker.py").as_posix()
ROLE, EVALUATOR = f'centre_forward = "{STRIKER}:striker"', f'evaluator = "{STRIKER}:wide_play"'
OUTFIELD = "centre_back side_back defensive_half offensive_half side_forward centre_forward"
EVERYBODY = "\n".join(f'{role} = "{STRIKER}:striker"' for role in OUTFIELD.split())
TEAMS = {
    "no function": "",
    "one role": ROLE,
    "the evaluator": EVALUATOR,
    "all ten outfield players": EVERYBODY,
    "all ten, compiled": f"{EVERYBODY}\ncompile = true",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6, help="fast matches for each team")
    parser.add_argument("--half-time", type=int, default=300, help="in seconds")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    server, helios = map(os.environ.get, ("TOUCHLINE_RCSSSERVER", "TOUCHLINE_HELIOS"))
    if server and helios:
        guest, hosted = f"cmd:{shlex.quote(helios)}", ("--games=1", "--server", shlex.quote(server))
        parts = touchline(options, "series", guest, guest, *hosted).parts
        print(f"The reference match: {sum(parts.values()):.1f} s of CPU")
    print(f"{'CPU s':<28}{'Embedded':>10}{'Fast':>8}")
    with tempfile.TemporaryDirectory() as folder:
        team = Path(folder, "team.toml")
        for name, keys in TEAMS.items():
            team.write_text(f"[python]\n{keys}\n")
            series = touchline(options, "series", str(team), "default", f"--games={options.games}")
            fast = median(each["cpu_seconds"]["match"] for each in series.report["matches"])
            embedded = touchline(options, "match", f"--left={team}", "--budget=0").cpu_seconds
            print(f"{name:<28}{embedded:10.1f}{fast:8.2f}")


if __name__ == "__main__":
    main()
