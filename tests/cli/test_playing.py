"""The commands that play, as a user runs them."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from touchline.agents.actor import player
from touchline.cli.app import run
from touchline.export.folder import write_scripts
from touchline.learning.store.store import read_store
from touchline.runtime.jit.warmup import warm_up
from touchline.wiring import compiled

TOUCHLINE = [sys.executable, "-m", "touchline"]
SHORT = ["match", "--half-time", "3", "--json"]


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    warm_up(compiled.MATCH)
    monkeypatch.chdir(tmp_path)


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(count)]
        for each in sockets:
            each.bind(("127.0.0.1", 0))
        return [each.getsockname()[1] for each in sockets]


@contextlib.contextmanager
def started(*command, **settings):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **settings) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def team_on(server_command, *options):
    """A server with `options`, and our team once it is playing."""
    ports = free_ports(3)
    settings = [f"{name}={n}" for name, n in zip(("port", "coach_port", "olcoach_port"), ports)]
    settings += ["auto_mode=true", "kick_off_wait=5", "game_over_wait=5"]
    settings += ["nr_extra_halfs=0", "penalty_shoot_outs=false", *options]
    arguments = [f"server::{setting}" for setting in settings]
    team_command = *TOUCHLINE, "team", "--port", str(ports[0]), "--json", "--out", "team"
    with started(*team_command) as team:
        # With a cold cache, news of the compiling comes first.
        assert any("Waiting for a server" in line for line in team.stderr)
        with started(
            *server_command, *arguments, env=os.environ | {"RCSS_CONF_DIR": "."}
        ) as server:
            assert "Touchline" in team.stderr.readline()
            yield server, team


def test_a_seed_fixes_a_learning_match_in_any_process(capsys):
    command = ["match", "--half-time", "30", "--budget", "20", "--json", "--seed"]
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    fresh = json.loads(subprocess.check_output([*TOUCHLINE, *command, "8"], env=environment))
    assert run([*command, "8"]) == run([*command, "9", "--budget=0"]) == 0
    same, other = map(json.loads, capsys.readouterr().out.splitlines())
    assert fresh["digest"] == same["digest"] != other["digest"]
    assert (fresh["cycles"], fresh["generation_swaps"], fresh["seed"]) == (600, 1, 8)
    assert fresh["trial_cycles"] == 5 * 2000 + 2 * 20 * 300
    stores = [read_store(Path(each["store"])) for each in (fresh, same)]
    assert stores[0] == stores[1]
    assert len(stores[0].lines["default"].population) == 2
    assert fresh["recording"] != same["recording"]
    # Only the frames: a log's last line holds the time of day.
    logs = [re.findall(r"\(show .*", Path(each["game_log"]).read_text()) for each in (fresh, same)]
    assert logs[0] == logs[1] != []
    assert run(["replay", fresh["recording"]]) == 0


def test_a_store_carries_over_and_no_learn_leaves_it_alone():
    for flags in ([], [], ["--no-learn"]):
        assert run([*SHORT, "--store", "kept", *flags]) == 0
    stored = read_store(Path("kept"))
    assert (len(stored.matches), stored.lines["default"].generation) == (2, 4)


def test_restarts_show_in_the_summary_the_log_and_the_exit_code(capsys, monkeypatch):
    think, calls = player.think, iter(range(10**6))
    with monkeypatch.context() as patch:
        patch.setattr(player, "think", lambda *it: think(*it) if next(calls) != 900 else 1 / 0)
        assert run(["match", "--half-time", "3", "--out", "out"]) == 3
    assert "restarts:" in capsys.readouterr().out
    assert "ZeroDivisionError" in Path("out/crashes.log").read_text()
    assert run(["replay", "out/match.recording"]) == 1
    assert "recorded: a crash with ZeroDivisionError" in capsys.readouterr().out


def test_replay_says_first_that_other_code_made_it_and_that_it_was_cut(capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("touchline.wiring.cast.code_digest", lambda **_: "older")
        run([*SHORT, "--out", "out"])
    Path("cut").write_bytes(Path("out/match.recording").read_bytes()[:-5])
    capsys.readouterr()
    assert run(["replay", "cut", "--actor", "left-9", "--until", "25"]) == 0
    said = capsys.readouterr()
    assert said.err.startswith("This recording was made by other code")
    assert "cut short" in said.out
    assert "left-9\ntime 25," in said.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["match", "--bogus"], "--bogus"),
        (["match", "--seed", "-1"], "--seed"),
        (["match", "--left", "nobody"], "nobody"),
        (["match", "--right", "file"], "not a Touchline policy"),
        (["match", "--out", "file/below"], "cannot write to file/below"),
        (["match", "--out", "."], "not empty"),
        (["match", "--store", "file"], "cannot write to file"),
        (["match", "--store", "missing", "--no-learn"], "holds no store"),
        (["team", "--name", "two words"], "illegal team name"),
        (["player", "--port", "70000"], "--port"),
        (["replay", "file"], "not a Touchline recording"),
        (["replay", "missing"], "No such file"),
        (["export", "."], "not empty"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(capsys, arguments, cause):
    Path("file").write_text("something else")
    assert run(arguments) == 2
    said = capsys.readouterr()
    (line,) = said.err.splitlines()
    assert cause in line
    assert (said.out, [path.name for path in Path().rglob("*") if path.name != "runs"]) == (
        "",
        ["file"],
    )


def test_help_and_a_bad_recording_need_nothing_slow():
    program = (
        "import sys; from touchline.cli.app import run; run(['--help']); run(['replay', 'none']); "
        "sys.exit(bool({'numba', 'numpy', 'rich', 'trio'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


def test_ctrl_c_says_bye_and_saves_everything():
    with team_on([*TOUCHLINE, "serve", "--out", "server"]) as (server, team):
        team.send_signal(signal.SIGINT)
        result = json.loads(team.communicate(timeout=30)[0])
        time.sleep(1)  # for the server to read the goodbyes
        server.send_signal(signal.SIGINT)
        server.wait(30)
    assert (team.returncode, result["ending"]) == (130, "stopped")
    assert next(Path("server").glob("*.rcl")).read_text().count("(bye)") == 12
    assert run(["replay", result["recording"]]) == 0


def test_a_dead_server_ends_the_run_with_a_message():
    with team_on([*TOUCHLINE, "serve"]) as (server, team):
        server.kill()
        output, errors = team.communicate(timeout=30)
    assert (team.returncode, json.loads(output)["ending"]) == (1, "server_gone")
    assert "the server went away" in errors
    assert run(["replay", "team/match.recording"]) == 0


@pytest.mark.skipif("TOUCHLINE_RCSSSERVER" not in os.environ, reason="needs TOUCHLINE_RCSSSERVER")
def test_a_short_match_on_rcssserver_draws_no_complaint_and_replays():
    options = "synch_mode=true", "half_time=20", "coach_w_referee=true", "connect_wait=60"
    with team_on([os.environ["TOUCHLINE_RCSSSERVER"]], *options) as (_, team):
        result = json.loads(team.communicate(timeout=60)[0])
    assert (team.returncode, result["cycles"]) == (0, 400)
    assert [line.generation for line in read_store(Path(result["store"])).lines.values()] == [2]
    assert (result["server_complaints"], result["dropped_datagrams"]) == ({}, 0)
    assert run(["replay", result["recording"]]) == 0


def test_the_start_script_runs_the_right_agent_from_any_folder():
    folder = Path("my team")
    folder.mkdir()
    write_scripts(folder, "-A_1")
    (folder / "run").write_text('#!/bin/sh\nshift 2; echo "$@"')
    start = [(folder / "start").absolute(), "far away", "ignored"]
    lines = [subprocess.check_output([*start, n], cwd="/", text=True) for n in ("1", "11", "12")]
    assert [line.partition(" --host far away --name=-A_1 ")[0] for line in lines] == [
        "0 player --goalie --port 6000",
        "2 player --port 6000",
        "4 coach --port 6002",
    ]
    assert subprocess.run([*start, "13"], capture_output=True).returncode == 2
