"""Drills through the trainer actor."""

import contextlib
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from touchline.analysis.sources import read_log
from touchline.cli.app import run
from touchline.learning.store.drill_policies import load_drill_policy
from touchline.learning.store.policies import load_policy
from touchline.matches.external.match import free_ports
from touchline.trainer.kit import run_drill
from touchline.wiring import guests

RCSSSERVER, HELIOS = (os.environ.get(f"TOUCHLINE_{name}") for name in ("RCSSSERVER", "HELIOS"))
IDLERS = Path(__file__).parents[1] / "matches" / "idlers.py"


@contextlib.contextmanager
def serving(*options):
    """Gives the flags by which a drill finds the server."""
    port = free_ports()
    ports = f"port={port}", f"coach_port={port + 1}", f"olcoach_port={port + 2}"
    words = [f"server::{it}" for it in (*ports, "synch_mode=true", "game_logging=false", *options)]
    with subprocess.Popen([sys.executable, "-m", "touchline", "serve", *words]) as server:
        try:
            yield "--host", "127.0.0.1", "--port", port
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("name", "defender", "vision"),
    [("lane", "learned", "full"), ("duel", "learned", "noisy"), ("penalty", "random", "full")],
)
def test_the_trainer_finds_the_rates_of_the_compiled_drill(touchline, name, defender, vision):
    choices = {"defender": defender, "attacker": "match", "vision": vision}
    flags = [word for flag, value in choices.items() for word in (f"--{flag}", value)]
    result = touchline("drill", name, *flags, "--embedded", "--episodes", 60, "--seed", 1)
    assert (result["episodes"], result["broken_off"]) == (60, 0)
    assert result["outcomes"] == pytest.approx(
        run_drill(name, **choices, episodes=500).outcomes, abs=0.16
    )


def test_learning_through_the_trainer_improves_the_store_and_replays(touchline):
    command = "drill", "lane", "--learn", "--defender", "random", "--episodes", 400, "--seed", 2
    result = touchline(*command, "--store", "store")
    learned = load_drill_policy(result["policy"])
    assert load_policy("store").for_drill("lane") == learned
    assert touchline("drill", "lane", "--store", "store", "--seed", 1)["outcomes"]["success"] > 0.1
    assert run_drill("lane", defender="random", episodes=1000).outcomes["success"] < 0.03
    assert touchline("replay", result["recording"])["difference"] is None
    assert len(read_log(Path(result["recording"]).parent).time) > 400


def test_a_users_drill_learns_a_network_through_the_trainer_and_replays(touchline, examples):
    chase = f"{examples / 'custom_drill.py'}:chase"
    first, again = (
        touchline("drill", chase, "--learn", "--episodes", 80, "--seed", 1) for _ in "12"
    )
    assert first["steps_learned"] >= 2048
    assert load_drill_policy(first["policy"]) == load_drill_policy(again["policy"])
    assert touchline("replay", first["recording"])["difference"] is None


def test_somebody_elses_team_takes_a_part(touchline, monkeypatch):
    monkeypatch.setattr(guests, "STRAGGLER_PATIENCE", 0.3)
    idlers = f"cmd:{shlex.join([sys.executable, str(IDLERS)])} {{port}} {{name}} 11"
    result = touchline("drill", "duel", "--attacker", idlers, "--episodes", 20, "--seed", 1)
    assert result["outcomes"]["success"] > 0.6


def test_a_referee_may_watch_but_his_match_ends(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    clock = "half_time=30", "nr_extra_halfs=0", "penalty_shoot_outs=false"
    with serving("coach_w_referee=true", *clock) as server:
        assert run(["drill", "half-field", *map(str, server)]) == 1
    printed = capsys.readouterr()
    assert "with server::coach=true" in printed.err
    assert not printed.out.startswith("half-field-2v1: 0 episodes")


def test_a_server_without_a_trainer_is_told_what_it_lacks(refusal):
    with serving() as server:
        assert "server::coach_w_referee=true" in refusal("drill", "lane", *server)


@pytest.mark.skipif(not (RCSSSERVER and HELIOS), reason="needs TOUCHLINE_RCSSSERVER and _HELIOS")
def test_helios_takes_penalties_on_rcssserver(touchline):
    choices = "--attacker", f"cmd:{HELIOS}", "--server", RCSSSERVER, "--vision", "noisy"
    result = touchline("drill", "penalty", *choices, "--defender", "scripted", "--episodes", 40)
    assert 0.1 < result["outcomes"]["failure"] < 0.9
    assert touchline("replay", result["recording"])["difference"] is None
