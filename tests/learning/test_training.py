"""`touchline train ga|pso|es`, mostly on a pool whose matches are made up and cost nothing."""

import csv
import json
import re
from types import SimpleNamespace

import numpy as np
import pytest

from touchline.agents.policy.playbook import Playbook
from touchline.cli.app import run
from touchline.cli.series_progress import Pace
from touchline.learning.evolution.final import blends
from touchline.learning.evolution.schedules import Paper, Sample
from touchline.learning.evolution.search import Space
from touchline.learning.evolution.training import TrainingPlan
from touchline.learning.store.policies import load_policy
from touchline.matches.fixtures import Outcome
from touchline.matches.series.ledger import read_results
from touchline.matches.series.plan import result_of
from touchline.runtime.jit.records import dtype_of

SMALL = "--population=4", "--games=2", "--against=deep", "--against=wings", "--seed=5"


class MadeUpPool:
    """A team scores by its weights on space. The latest fixture to start is the first to end."""

    def __init__(self, jobs, _cluster):
        self.size, self._fixtures = jobs or 1, []

    def start(self, fixture):
        self._fixtures.append(fixture)
        return id(fixture)

    def wait(self):
        fixture = self._fixtures.pop()
        teams = fixture.left, fixture.right
        books = [np.frombuffer(team.playbook, dtype_of(Playbook)) for team in teams]
        means = [book["evaluators"]["actions"]["space"].mean() for book in books]
        goals = np.random.default_rng(fixture.seed).poisson(means).tolist()
        return id(fixture), Outcome(tuple(goals), 6000, "")

    def close(self):
        pass


@pytest.fixture
def train(tmp_path, capfd, monkeypatch):
    def train(*words, out="run", code=0):
        assert run(["train", *words, "--json", f"--out={tmp_path / out}"]) == code
        printed = capfd.readouterr()
        return printed.err if code else json.loads(printed.out)

    monkeypatch.setattr("touchline.plots.curves._picture", lambda *_: b"")
    monkeypatch.setattr("os.fsync", lambda _: None)
    return train


@pytest.fixture
def _made_up(monkeypatch):
    monkeypatch.setattr("touchline.matches.pools.pool.open_pool", MadeUpPool)


@pytest.mark.parametrize(("schedule", "matches"), [("paper", 39_680), ("race", 9_424)])
def test_the_schedules_cost_what_the_docs_say(schedule, matches):
    plan = TrainingPlan("ga", schedule, None, (None,) * 4, 16, 20, 0, None, None, "")
    assert plan.search_matches(30) == matches
    assert sum(4 * games * leaders for games, leaders in plan.final_rounds) == 1120
    assert plan.most_matches(30) == matches + 1120 + 1360


@pytest.mark.usefixtures("_made_up")
@pytest.mark.parametrize("words", [("ga",), ("ga", "--schedule=paper"), ("pso",)])
def test_a_run_improves_on_its_founder_and_resumes_exactly(train, tmp_path, words):
    whole = train(*words, *SMALL, "--generations=3", out="whole")
    assert whole["fresh"]["gain"]["low"] > 0
    assert list(load_policy(whole["champion"]).team.genes[:84]) == whole["genome"]

    train(*words, *SMALL, "--generations=2", "--jobs=3")
    results = tmp_path / "run/results.jsonl"
    results.write_text("".join(results.read_text().splitlines(keepends=True)[:45])[:-9])
    resumed = train(*words, *SMALL[:-1], "--generations=3", "--jobs=2")
    assert (resumed["genome"], resumed["fresh"]) == (whole["genome"], whole["fresh"])
    assert set(read_results(tmp_path / "run")) == set(read_results(tmp_path / "whole"))
    curves = [(tmp_path / name / "curves.csv").read_text() for name in ("run", "whole")]
    assert curves[0] == curves[1]
    rows = list(csv.DictReader(curves[0].splitlines()))
    assert [bool(row["champion_on_fresh_seeds"]) for row in rows] == [True, False, False, True]


@pytest.mark.usefixtures("_made_up")
def test_the_strategy_climbs_by_all_its_genes_and_resumes_exactly(train):
    words = "es", "--against=deep", "--games=4", "--seed=5"
    whole = train(*words, "--generations=20", out="whole")
    assert whole["fresh"]["gain"]["low"] > 0
    assert np.count_nonzero(whole["genome"][84:]) > 50
    train(*words, "--generations=7", "--jobs=3")
    assert train(*words, "--generations=20")["genome"] == whole["genome"]


@pytest.mark.usefixtures("_made_up")
def test_a_champion_who_is_no_better_than_his_founder_is_called_so(train, tmp_path, capfd):
    def is_doubted(out, *words):
        assert run(["train", "ga", *SMALL, *words, f"--out={tmp_path / out}"]) == 0
        return "do not show that the champion is better" in capfd.readouterr().err

    champion = train("ga", *SMALL, "--generations=10", out="long")["champion"]
    assert not is_doubted("long", "--generations=10")
    assert is_doubted("short", "--generations=0", f"--team={champion}")


@pytest.mark.usefixtures("_made_up")
def test_a_generation_shares_its_seeds_and_the_verdict_has_others(train, tmp_path):
    train("ga", *SMALL, "--schedule=paper", "--generations=1")
    seeds = {}
    for result in read_results(tmp_path / "run"):
        seeds.setdefault(result.contender, set()).add(result.seed)
    searched = [{seed for seed in seeds[number] if 5 <= seed < 13} for number in range(8)]
    assert searched == [{5, 6, 7, 8}] * 4 + [{9, 10, 11, 12}] * 4
    final = {seed for seed in seeds[0] if 13 <= seed < 99}
    assert final >= set(range(13, 21))
    assert sum(13 in each for each in seeds.values()) <= 4
    assert len(seeds[0] - searched[0] - final) == 20


@pytest.mark.usefixtures("_made_up")
@pytest.mark.parametrize("schedule", ["race", "paper"])
def test_an_earlier_final_leaves_no_mark_on_an_extended_run(train, tmp_path, schedule):
    words = "ga", *SMALL, f"--schedule={schedule}"
    for generations in range(4):
        train(*words, f"--generations={generations}")
    train(*words, "--generations=3", out="whole")
    assert set(read_results(tmp_path / "run")) >= set(read_results(tmp_path / "whole"))


@pytest.mark.usefixtures("_made_up")
def test_the_final_unseats_a_leader_who_was_only_lucky(train, monkeypatch):
    best = train("ga", *SMALL, "--generations=10", out="long")
    monkeypatch.setattr(Paper, "scores", lambda _, field, __: {g: n for n, g in enumerate(field)})
    words = "--schedule=paper", "--generations=0", f"--team={best['champion']}"
    assert train("ga", *SMALL, *words)["genome"] == best["genome"]


def test_more_matches_than_planned_leave_no_time_and_not_less():
    pace = Pace(done=9, total=10)
    pace.done = 12
    assert re.fullmatch("12 of 12 matches, .* a minute, 0:00:00 left", str(pace))


def test_the_blends_are_of_the_survivors_with_the_best_margins():
    margins = {(0.0,): 1, (2.0,): 3, (4.0,): 4, (10.0,): 0, (14.0,): 2}
    evidence = {
        genome: [result_of(0, 1, "left", Outcome((goals, 0), 6000, ""))]
        for genome, goals in margins.items()
    }
    space = Space([SimpleNamespace(low=0.0, high=20.0, step=1.0)])
    assert blends(space, [*margins], [*margins], evidence) == [(3.0,), (6.0,)]


@pytest.mark.usefixtures("_made_up")
def test_another_runs_folder_is_refused(train):
    train("ga", *SMALL, "--generations=0")
    assert "another method" in train("pso", *SMALL, code=2)
    assert "another --schedule" in train("ga", *SMALL, "--schedule=paper", code=2)
    assert "other opponents" in train("ga", *SMALL, "--against=pressing", code=2)
    assert "nobody" in train("ga", "--against=nobody", out="other", code=2)


def test_real_matches_are_ranked_by_their_dense_margin(train, tmp_path):
    words = "--population=2", "--games=1", "--against=deep", "--generations=0", "--half-time=10"
    assert train("ga", *words, "--jobs=1", "--seed=1")["fresh"]["games"] == 5
    assert any(each.margin % 1 for each in read_results(tmp_path / "run"))


def test_an_invalid_match_neither_helps_nor_harms_a_child():
    def won(seed, goals):
        return result_of(0, seed, "left", Outcome((goals, 0), 6000, ""))

    evidence = {"whole": [won(1, 8), won(2, 0)], "half": [won(2, 0)], "none": []}
    assert [*Sample().scores(evidence, [*evidence]).values()] == [4.0] * 3
