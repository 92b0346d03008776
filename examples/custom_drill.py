"""A drill of your own: reach a rolling ball.

touchline drill examples/custom_drill.py:chase --defender random
touchline train ppo examples/custom_drill.py:chase --steps 100000 --runs 1
"""

import numpy as np

from touchline.trainer.kit import Chance, Do, Drill, Move, Outcome, Picture, polar, uniform


def start(picture: Picture, chance: Chance) -> None:
    picture.ball = polar(uniform(chance, 3, 8), uniform(chance, -180, 180))
    picture.ball_vel = polar(0.5, uniform(chance, -180, 180))


def outcome(picture: Picture) -> Outcome:
    return Outcome.SUCCESS if picture.defenders[0].kickable else Outcome.PLAYING


def reward(picture: Picture, ending: Outcome) -> float:
    distance = abs(picture.ball - picture.defenders[0].pos)
    return 1.0 if ending == Outcome.SUCCESS else -0.01 * distance


def observe(picture: Picture, me: int, seen: np.ndarray) -> None:
    gap = picture.ball - picture.defenders[me].pos
    seen[:] = gap.real / 5, gap.imag / 5, picture.ball_vel.real, picture.ball_vel.imag


def chase() -> Drill:
    return Drill(
        name="chase",
        start=start,
        outcome=outcome,
        reward=reward,
        observe=observe,
        features=4,
        actions=[Move(Do.RUN, 100, angle) for angle in range(0, 360, 45)],
        attackers=0,
        max_cycles=30,
    )
