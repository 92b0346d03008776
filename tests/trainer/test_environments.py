import importlib.util
import runpy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from touchline.agents.skills.moves import Do
from touchline.trainer.envs import DrillEnv, half_field_env, match_env

NAMES = ["Lane", "Duel", "Penalty", "HalfField"]
STAND = 1  # among the skills


@pytest.mark.parametrize(
    "options",
    [{}, {"vision": "noisy", "actions": "raw"}, {"actions": "skills", "attacker": "match"}],
)
@pytest.mark.parametrize("name", NAMES)
def test_gymnasiums_own_checks_pass(name, options):
    check_env(gymnasium.make(f"touchline/{name}-v0", **options).unwrapped)


@pytest.mark.parametrize(
    "make",
    [
        half_field_env,
        lambda: half_field_env(3, 2, agents="attacker", vision="noisy", actions="raw"),
        lambda: match_env(half_time=4),
        lambda: match_env(half_time=4, agents=["left_9", "right"], vision="noisy"),
    ],
)
def test_pettingzoos_own_checks_pass(make):
    parallel_api_test(make(), num_cycles=400)
    parallel_seed_test(make)


@pytest.mark.parametrize(("name", "options"), [("Lane", {}), ("Duel", {"actions": "raw"})])
def test_the_vector_form_plays_as_single_environments_do(name, options):
    native, looped = (
        gymnasium.make_vec(f"touchline/{name}-v0", 3, vectorization_mode=mode, **options)
        for mode in ("vector_entry_point", "sync")
    )
    native.action_space.seed(0)
    np.testing.assert_equal(native.reset(seed=5), looped.reset(seed=5))
    ends = 0
    for _ in range(150):
        actions = native.action_space.sample()
        *ours, info = native.step(actions)
        *theirs, their_info = looped.step(actions)
        np.testing.assert_equal(ours, theirs)
        for pitch in np.flatnonzero(ours[2]):
            assert info["outcome"][pitch] == their_info["outcome"][pitch]
            ends += 1
    assert ends > 5


def test_a_timeout_truncates_and_the_last_observation_is_of_that_episode(examples):
    env = DrillEnv(runpy.run_path(str(examples / "custom_drill.py"))["chase"](), actions="skills")
    first, _ = env.reset(seed=0)
    steps = [env.step(STAND) for _ in range(30)]
    assert [step[2:4] for step in steps] == [(False, False)] * 29 + [(False, True)]
    assert steps[-1][4] == {"outcome": "timeout"}
    assert np.hypot(*steps[-1][0][2:]) < 0.25 * np.hypot(*first[2:])  # the ball has rolled out
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(STAND)


@pytest.mark.parametrize("action", [-1, 144, 1.0, None, "3", [1, 2], np.array([1])])
def test_an_invalid_action_raises(action):
    env = DrillEnv("duel")
    env.reset(seed=0)
    with pytest.raises(ValueError, match="0 to 143"):
        env.step(action)


def test_raw_actions_move_body_and_head_and_the_percept_shows_it():
    env = DrillEnv("lane", actions="raw", vision="noisy")
    env.reset(seed=0)
    before = env.percept()
    action = {"command": Do.DASH, "power": 100, "angle": 0, "neck": -180, "view": 0}
    env.step(action)
    body = env.percept().body
    assert (body.counts.dash - before.body.counts.dash, body.neck, body.view_width) == (1, -90, 1)
    assert env.percept().has_sight
    with pytest.raises(ValueError, match="power"):
        env.step(action | {"power": float("nan")})


def test_the_rewards_of_a_match_add_up_to_the_goals():
    env = match_env(agents=None, half_time=30)
    env.reset(seed=1)
    left = right = 0.0
    while env.agents:
        actions = {agent: STAND if "right" in agent else 0 for agent in env.agents}
        _, rewards, terminated, _, info = env.step(actions)
        left, right = left + rewards["left_9"], right + rewards["right_2"]
    assert left == -right > 0
    assert terminated["left_1"]
    assert info["left_1"] == {"outcome": "success"}


def test_the_picture_follows_the_play():
    env = DrillEnv("lane", render_mode="rgb_array")
    env.reset(seed=0)

    def ball_column():
        return np.nonzero((env.render() == (235, 240, 235)).all(axis=2)[215:235, 110:560])[1].max()

    before = ball_column()
    for _ in range(6):
        env.step(17)
    assert env.render().shape == (448, 672, 3)
    assert ball_column() < before - 30


@pytest.mark.skipif(not importlib.util.find_spec("stable_baselines3"), reason="needs SB3")
def test_stable_baselines_learns_the_lane(examples):
    before, after = runpy.run_path(str(examples / "train_with_sb3.py"))["main"]()
    assert after > before + 0.2
