"""`touchline train judgement`."""

import json

import numpy as np
import pytest

from touchline.cli.app import run
from touchline.learning.judgement.fitting import Observed, fit_passes
from touchline.learning.judgement.notes import Kick
from touchline.learning.store.policies import load_policy
from touchline.runtime.errors import UserError
from touchline.runtime.jit.records import dtype_of

WEIGHTS = np.linspace(-1.0, 1.0, 9)


def made_up_match(seed, passes):
    chance, kicks = np.random.default_rng(seed), np.zeros(passes, dtype_of(Kick))
    kicks["is_pass"], kicks["reckoned"] = True, 0.5
    kicks["pass_features"] = chance.normal(size=(passes, len(WEIGHTS)))
    kicks["kept"] = chance.logistic(size=passes) < kicks["pass_features"] @ WEIGHTS
    return Observed(kicks, np.zeros(0))


def test_the_fit_finds_the_weights_behind_the_outcomes():
    fit = fit_passes([made_up_match(seed, 2000) for seed in range(5)], opponents=1)
    assert fit.policy.weights == pytest.approx(WEIGHTS, abs=0.1)
    assert fit.cases == 8000
    assert fit.loss < fit.loss_before == pytest.approx(np.log(2))


def test_no_opponent_is_always_held_out():
    only_the_first_passes = [made_up_match(game, 100 * (game % 5 == 0)) for game in range(30)]
    assert fit_passes(only_the_first_passes, opponents=5).cases == 500


def test_matches_without_a_pass_are_refused():
    with pytest.raises(UserError, match="nothing to learn passes from"):
        fit_passes([made_up_match(seed, 0) for seed in range(5)], opponents=1)


def test_real_matches_teach_more_than_the_race_to_the_ball_knows(tmp_path, capsys):
    words = "--against=pressing", "--games=5", "--seed=1", f"--out={tmp_path}", "--json"
    assert run(["train", "judgement", *words]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["passes"]["loss"] < found["passes"]["loss_before"]
    team = load_policy(found["team"])
    for model in ("passes", "places"):
        assert team.learned[model] != load_policy("hand-set").learned[model]
    assert np.split(team.duel_q, 2)[1].sum() == found["duel_steps"] > 0
