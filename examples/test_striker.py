"""A replay test: it fails as soon as the striker, or anybody else, answers this scene otherwise.

pytest examples/test_striker.py --touchline-accept    # record it, or accept a change
pytest examples/test_striker.py
"""

from pathlib import Path

import pytest

from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.testing.replays import Replays
from touchline.trainer.scenes import BallPlace, PlayerPlace, Scene

TEAM = Path(__file__).with_name("striker.toml")


@pytest.mark.trio
async def test_the_striker_runs_in_on_an_empty_goal(replays: Replays) -> None:
    players = PlayerPlace(LEFT, 11, 24.4, 0), PlayerPlace(RIGHT, 1, -20, 30)
    scene = Scene(BallPlace(25, 0), players, cycles=80)
    report = await replays.scene("empty_goal", scene, seed=4, left=TEAM)
    assert report.episodes[0].outcome == "goal_l"
