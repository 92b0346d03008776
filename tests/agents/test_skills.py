import numpy as np
import pytest

from touchline.testing import trials

SEEDS = range(18)


@pytest.mark.parametrize(
    ("trial", "low", "high"),
    [
        (trials.interception, -2.0, 4.0),
        (trials.dribble, 0.75, 1.05),
        (trials.keep_ball, 6.0, 40.0),
        (trials.direct_pass, 0.85, 1.0),
        (trials.through_pass, 0.7, 1.0),
        (trials.shot, 0.75, 1.0),
        (trials.shot_speed, 2.5, 3.2),
        (trials.tackle, 0.7, 1.0),
        (trials.clearance, 1.0, 30.0),
        (trials.save, 0.7, 1.0),
    ],
)
def test_a_skill_works_alone_and_with_noise(book, trial, low, high):
    assert low <= np.mean([trial(book, seed) for seed in SEEDS]) <= high
