import importlib.util
import json
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import attrs
import pytest

from touchline.cli.app import run
from touchline.matches.fixtures import Fixture
from touchline.matches.playing import play
from touchline.matches.pools.local import LocalPool
from touchline.matches.pools.pool import MAX_ATTEMPTS, play_all
from touchline.matches.series.ledger import read_results
from touchline.runtime.errors import UserError
from touchline.wiring.entrants import team_named

needs_ray = pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="Ray is not installed")


def with_a_node_killed(folder, *words):
    command = [sys.executable, Path(__file__).with_name("two_nodes.py"), folder, *words, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


class CursedPool(LocalPool):
    """It kills the workers of the fixtures that it starts at certain turns."""

    def __init__(self, jobs, deadly_turns):
        super().__init__(jobs)
        self.deadly_turns, self.started = deadly_turns, []

    def start(self, fixture):
        worker = super().start(fixture)
        if len(self.started) in self.deadly_turns:
            worker.process.kill()
        self.started.append(fixture.seed)
        return worker


@pytest.fixture(scope="module")
def fixtures():
    teams = team_named("default"), team_named("wings")
    return {seed: Fixture(*teams, seed, half_time=5) for seed in range(4)}


def test_a_worker_that_dies_loses_only_its_match(fixtures):
    expected = {seed: play(fixture) for seed, fixture in fixtures.items()}
    with closing(CursedPool(2, {2})) as pool:
        assert dict(play_all(pool, fixtures.items())) == expected
        assert sorted(pool.started) == [0, 1, 2, 2, 3]
        assert dict(play_all(pool, [("later", fixtures[0])])) == {"later": expected[0]}


def test_a_match_that_kills_every_worker_is_given_up(fixtures):
    with closing(CursedPool(1, range(99))) as pool, pytest.raises(UserError, match="worker died"):
        list(play_all(pool, fixtures.items()))
    assert pool.started == [0] * MAX_ATTEMPTS


def test_a_worker_of_another_build_refuses_to_play(fixtures):
    with closing(LocalPool(1)) as pool, pytest.raises(UserError, match="another build"):
        list(play_all(pool, [(0, attrs.evolve(fixtures[0], build="other"))]))


def test_a_cluster_without_ray_says_what_to_install(series, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.delitem(sys.modules, "touchline.matches.pools.cluster", raising=False)
    assert ".[cluster]" in series.refusal("default", "deep", "--cluster=auto")


@needs_ray
def test_a_wrong_cluster_address_is_refused(series):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # and does not listen
        port = ours.getsockname()[1]
        assert "no Ray cluster" in series.refusal("default", "deep", f"--cluster=127.0.0.1:{port}")
    assert "HOST:PORT" in series.refusal("default", "deep", "--cluster=local")


@needs_ray
def test_killing_a_ray_node_in_mid_series_changes_no_result(series):
    words = "default", "wings", "--games=40", "--seed=1", "--half-time=10"
    local = series.json(*words, out="local")
    remote = with_a_node_killed(series.folder / "series", *series.words(*words))
    assert series.scores(remote) == series.scores(local)


@needs_ray
def test_killing_a_ray_node_in_mid_training_changes_no_result(tmp_path, capfd):
    words = "train", "ga", "--population=4", "--games=1", "--generations=1", "--half-time=10"
    local, remote = tmp_path / "local", tmp_path / "remote"
    assert run([*words, "--seed=1", f"--out={local}", "--json"]) == 0
    champion = json.loads(capfd.readouterr().out)["genome"]
    assert with_a_node_killed(remote, *words, "--seed=1", f"--out={remote}")["genome"] == champion
    digests = [sorted(each.digest for each in read_results(folder)) for folder in (local, remote)]
    assert digests[0] == digests[1]
