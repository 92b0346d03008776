"""Does shooting on sight help? Two versions meet one opponent on the same seeds.

python examples/compare_teams.py [GAMES [HALF_TIME]]
"""

import sys

import touchline
from touchline.behaviour import Action, World, shoot


def eager(world: World) -> Action | None:
    return shoot() if world.shot_chance > 0.1 else None


def main(games: int = 100, half_time: int = 300) -> None:
    team = touchline.make_team("default", centre_forward=eager, side_forward=eager)
    result = touchline.play_series(
        team, "pressing", compare="default", games=games, half_time=half_time
    )
    print(result)
    assert result.difference is not None
    gain = result.difference.intervals["goal_difference"]
    if gain.low is None or gain.high is None or gain.low <= 0 <= gain.high:
        print(f"No difference is shown: {gain} goals a match. More games would narrow that.")
    else:
        print(f"It {'helps' if gain.low > 0 else 'hurts'}: {gain} goals a match.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
