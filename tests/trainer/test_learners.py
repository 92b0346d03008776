import csv
import signal
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from touchline.agents.policy.learned import network_policy
from touchline.agents.policy.network import Layout, forward
from touchline.cli.app import run
from touchline.learning.deep.courses import DqnCourse, PpoCourse
from touchline.learning.deep.dqn import DqnStudent, Memory
from touchline.learning.deep.layers import layers_of, new_layers, outputs_of
from touchline.learning.deep.ppo import advantages_of
from touchline.learning.lessons import Problem, Steps
from touchline.learning.store.drill_policies import load_drill_policy
from touchline.learning.store.policies import load_policy
from touchline.learning.tabular.qlearning import QCourse, QStudent
from touchline.runtime.jit.records import new_array
from touchline.trainer.drills.duel import DUEL
from touchline.trainer.kit import Outcome, run_drill
from touchline.trainer.training import lessons, schooling

SMALL_DQN = ["--set", "shared=16", "--set", "head=16", "--set", "memory=8192"]


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(schooling, "TRIAL_EPISODES", 256)


def in_a_row(states, actions, rewards, terminal):
    """Steps on one pitch; `states` has one more than the rest."""
    seen = np.array(states, np.float32)[:, None, None]
    columns = (np.array(column)[:, None] for column in (actions, rewards, terminal))
    actions, rewards, terminal = columns
    return Steps(seen[:-1], actions, rewards, seen[1:], terminal, terminal)


@pytest.mark.parametrize(("trace", "first"), [(0.0, 0.5 * 0.9 * 4), (1.0, 0.5 * 0.9 * 8)])
def test_a_trace_counts_what_really_followed(trace, first):
    course = QCourse(discount=0.9, trace=trace, first_rate=0.5)
    student = QStudent(Problem("toy", 1, 3, 2), course)
    student.learn(in_a_row([0, 1, 2], [0, 1], [0.0, 8.0], [False, True]), 0.0)
    assert student.policy().weights.tolist() == pytest.approx([first, 0, 0, 4, 0, 0])


def test_the_compiled_forward_pass_agrees_with_jax():
    rng, layout = np.random.default_rng(0), new_array(Layout)[0]
    layers = [layer + 0.1 for layer in new_layers((5, 7, 3, 4), rng)]
    policy, scratch = network_policy("toy", layers), np.zeros(1024, np.float32)
    policy.describe(layout)
    scratch[:5] = inputs = rng.normal(size=5)
    expected = outputs_of(layers_of(policy), inputs)
    np.testing.assert_allclose(forward(layout, policy.weights, scratch), expected, rtol=1e-5)


def test_advantages_stop_at_an_episodes_end_and_a_timeout_keeps_its_value():
    steps = in_a_row([0] * 4, [0] * 3, [1.0, 1.0, 1.0], [False, False, True])
    steps = steps._replace(ended=np.array([[False], [True], [True]]))
    values, later = np.zeros((3, 1)), np.full((3, 1), 10.0)
    found = advantages_of(PpoCourse(discount=0.5, trace=1.0), steps, values, later)
    assert found.ravel().tolist() == [6 + 0.5 * 6, 6, 1]


def test_replay_draws_in_proportion_to_priority():
    memory = Memory(8, 1)
    memory.add(in_a_row([0] * 4, [0] * 3, [0.0] * 3, [False] * 3).in_one_row())
    memory.priorities[:3] = 1, 3, 6
    assert np.bincount(memory.draw((10, 10), np.random.default_rng(0)).ravel()).tolist() == [
        10,
        30,
        60,
    ]


@pytest.mark.parametrize("parts", [True, False])
def test_dqn_finds_the_values_of_a_two_step_task_with_and_without_its_parts(parts):
    switches = dict.fromkeys(("double", "duelling", "prioritised"), parts)
    sizes = {"shared": (16,), "head": (16,), "batch": 32, "steps_per_update": 1}
    course = DqnCourse(**switches, **sizes, lesson_steps=128, discount=0.5, first_rate=0.01)
    student, actions = DqnStudent(Problem("toy", 1, 0, 2), course, 0), [0, 0, 1, 1] * 32
    rewards = [0.0, 0.0, 0.0, 2.0] * 32
    for lesson in range(8):
        student.learn(
            in_a_row([-1, 1] * 64 + [-1], actions, rewards, [False, True] * 64), lesson / 8
        )
    assert student.best_values() / 64 == pytest.approx(1 + 2, abs=0.05)


def test_train_q_learns_and_writes_its_curves_and_the_store(touchline):
    quick = "--steps", 240_000, "--set", "discount=0.9", "--set", "trace=0.8"
    result = touchline("train", "q", *quick, "--attacker", "dribbler", "--store", "s", "--seed", 1)
    assert run_drill("lane", defender=result["policy"], episodes=500).outcomes["success"] > 0.5
    assert load_policy("s").for_drill("lane") == load_drill_policy(result["policy"])
    with Path(result["folder"], "curves.csv").open() as file:
        first, *_, last = csv.DictReader(file)
    assert float(last["best_values"]) > float(first["best_values"])
    assert float(last["reward_low"]) < float(last["reward"]) < float(last["reward_high"])
    assert Path(result["folder"], "curves.png").read_bytes().startswith(b"\x89PNG")


def test_sigterm_stops_training_and_says_how_to_go_on(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(QStudent, "best_values", lambda _: signal.raise_signal(signal.SIGTERM))
    assert run(["train", "q", "--attacker=dribbler", "--steps=9999", f"--out={tmp_path}"]) == 130
    assert f"give the same command with --out {tmp_path}" in capsys.readouterr().err


def test_a_stages_mean_reward_leaves_out_the_episode_that_it_cuts_short(monkeypatch):
    ends = [False, False], [True, False], [False, False]
    steps = [in_a_row([0] * 3, [0] * 2, [1.0, 1.0], each) for each in ends]
    played = [(each, np.where(each.ended, Outcome.SUCCESS, Outcome.PLAYING)) for each in steps]
    monkeypatch.setattr(lessons, "gather", Mock(side_effect=played))
    monkeypatch.setattr(lessons, "Chooser", Mock())
    student = Mock(lesson_steps=2, exploration=lambda _: ())
    score = lessons.teach(Mock(drill=DUEL, all=[0]), student, range(3), 3)
    assert (score.episodes, score.mean_reward) == (1, 3.0)


def test_ppo_learns_a_users_drill(touchline, examples):
    chase = f"{examples / 'custom_drill.py'}:chase"
    sizes = "--set", "lesson_steps=2048", "--set", "batch=256", "--steps", 30_000
    result = touchline("train", "ppo", chase, *sizes, "--runs", 1, "--seed", 1)
    assert result["runs"][0]["outcomes"]["success"] > 0.8


@pytest.mark.parametrize("words", [["q"], ["dqn", *SMALL_DQN]])
def test_a_stopped_run_resumes_to_the_same_policy(touchline, refusal, monkeypatch, words):
    command = "train", *words, "--set", "lesson_steps=2048", "--steps", 8192, "--runs", 1
    monkeypatch.setattr(schooling, "CHECKPOINT_PERIOD", 0.0)
    monkeypatch.setattr(schooling, "LEAST_EPISODES_IN_A_STAGE", 0)
    whole = touchline(*command, "--seed", 3)
    teach, taught = schooling.teach, []

    def fail_once(ground, student, lessons, *more):
        taught.append(lessons.start)
        if taught == [0, 1, 2]:
            raise OSError("the power failed")
        return teach(ground, student, lessons, *more)

    monkeypatch.setattr(schooling, "teach", fail_once)
    with pytest.raises(OSError, match="power"):
        touchline(*command, "--seed", 3, "--out", "stopped")
    assert "seed was 3" in refusal(*command, "--seed", 4, "--out", "stopped")
    resumed = touchline(*command, "--out", "stopped")
    assert taught == [0, 1, 2, 2, 3]
    assert load_drill_policy(resumed["policy"]) == load_drill_policy(whole["policy"])


def test_impossible_courses_are_refused(refusal):
    assert "dqn or ppo" in refusal("train", "q", "duel")
    assert "no setting 'speed'" in refusal("train", "dqn", "--set", "speed=1")
    assert "within 0 and 1" in refusal("train", "dqn", "--set", "discount=nan")
    assert "a match takes at most" in refusal("train", "dqn", "--paper", "--store", "s")
