"""The fitness of teams on the same fresh seeds, and each one's gain over those named before it.

python benchmarks/champions.py OUT TEAM... --seed N [--games N] [--against TEAM...]

The series go into the folder OUT, so the same command resumes them.
"""

import argparse
import os
from pathlib import Path

from touchline import play_series
from touchline.agents.policy.team_files import SPARRING_TEAMS
from touchline.learning.evolution.schedules import fitnesses
from touchline.matches.series.statistics import estimate_mean


def fitness_by_match(team: str, options: argparse.Namespace) -> list[float]:
    found = []
    for place, opponent in enumerate(options.against):
        folder = options.out / f"{team} v {opponent}".replace(os.sep, "-")
        seed = options.seed + place * options.games
        series = play_series(team, opponent, games=options.games, seed=seed, out=folder)
        found += fitnesses(series.matches)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("teams", nargs="+")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--games", type=int, default=500, help="against each opponent")
    parser.add_argument("--against", nargs="+", default=SPARRING_TEAMS)
    options = parser.parse_args()
    earlier: dict[str, list[float]] = {}
    for team in options.teams:
        own = fitness_by_match(team, options)
        print(f"{team}: fitness {estimate_mean(own):.2f} in {len(own)} games")
        for other, theirs in earlier.items():
            gains = [ours - others for ours, others in zip(own, theirs, strict=True)]
            print(f"  over {other}: {estimate_mean(gains):+.2f}")
        earlier[team] = own


if __name__ == "__main__":
    main()
