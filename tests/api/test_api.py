"""The public API and the examples, as a user's script or notebook calls them."""

import asyncio
import re
import runpy
import shutil
import socket
import subprocess
import sys
import urllib.request
from contextlib import ExitStack
from pathlib import Path

import pytest
import trio

import touchline
from touchline.behaviour import run_to
from touchline.cli.reference import reference

ROOT = Path(__file__).parents[2]
SPOT = -30 + 30j


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def loner(world):
    return run_to(SPOT)


def test_importing_is_lazy_and_every_name_is_there():
    heavy = "import sys, touchline; sys.exit(bool({'numba', 'numpy', 'trio'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", heavy], check=True)
    for_type_checkers = re.findall(r" as (\w+)\n", Path(touchline.__file__).read_text())
    assert sorted(for_type_checkers) == touchline.__all__
    assert all(getattr(touchline, name) for name in touchline.__all__)


def test_one_function_plays_embedded_and_in_a_series_under_a_running_event_loop():
    async def cell():  # as in a notebook
        team = touchline.make_team(centre_forward=loner, tactics={"mark_range": 5})
        touchline.save_policy("mine.policy", team)
        assert touchline.load_policy("mine.policy") == team
        match = touchline.play_match(team, "deep", seed=9, half_time=10)
        return match, touchline.play_series("mine.policy", "deep", games=1, seed=9, half_time=10)

    match, series = asyncio.run(cell())
    assert (match.digest, match.goals) == (series.matches[0].digest, series.goals)
    log = touchline.read_log(match.folder)
    assert abs(log.pos[:, 10] @ [1, 1j] - SPOT).min() < 1.5
    assert all(file.exists() for file in touchline.write_report(match.folder))
    with urllib.request.urlopen(touchline.watch(match.folder, browser=False)) as page:
        assert b"<canvas" in page.read()


def test_a_match_hands_back_what_was_learned():
    match = touchline.play_match(seed=1, half_time=30, learn=True, budget=0, store="store")
    assert match.q_updates > 0
    assert match.learned != touchline.load_policy("default")
    assert (match.learned.duel_q == touchline.load_policy("store").duel_q).all()


def test_a_drill_is_scored_and_its_seed_fixes_it():
    score = touchline.run_drill("lane", episodes=50, seed=3)
    assert score.episodes == 50
    assert score == touchline.run_drill("lane", episodes=50, seed=3)


def test_mistakes_raise_by_name(capsys):
    def faulty(world):
        raise KeyError("oops")

    with pytest.raises(touchline.UserCodeError, match=r"left-11 at cycle \d+"):
        touchline.play_match(touchline.make_team(centre_forward=faulty), half_time=5)
    assert 'raise KeyError("oops")' in capsys.readouterr().err
    with pytest.raises(touchline.UserError, match="did you mean centre_forward"):
        touchline.make_team(center_forward=loner)
    with pytest.raises(touchline.UserError, match="games must be a whole number"):
        touchline.play_series("default", games=0)


async def test_two_teams_play_on_the_wire_in_the_callers_nursery():
    with ExitStack() as stack:
        holders = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(3)]
        ports = [each.bind(("127.0.0.1", 0)) or each.getsockname()[1] for each in holders]
    options = [f"{name}={n}" for name, n in zip(("port", "coach_port", "olcoach_port"), ports)]
    options += ["synch_mode=true", "auto_mode=true", "half_time=10", "kick_off_wait=5"]
    options += ["nr_extra_halfs=0", "penalty_shoot_outs=false", "connect_wait=9000"]
    serve = [sys.executable, "-m", "touchline", "serve", *(f"server::{it}" for it in options)]
    results = {}

    async def play(name, team, task_status):
        settings = {"name": name, "port": ports[0], "wait": 300, "task_status": task_status}
        results[name] = await touchline.run_team(team, **settings)

    async with trio.open_nursery() as servers:
        await servers.start(trio.run_process, serve)
        async with trio.open_nursery() as teams:
            await teams.start(play, "First", "default")
            await teams.start(play, "Second", touchline.make_team(centre_forward=loner))
        servers.cancel_scope.cancel()
    assert [(each.finished, each.cycles) for each in results.values()] == [(True, 200)] * 2
    log = touchline.read_log(results["Second"].folder)
    assert log.teams == ("First", "Second")
    assert abs(log.pos[:, 21] @ [1, 1j] + SPOT).min() < 1.5


def test_the_example_that_compares_teams(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["compare_teams.py", "2", "5"])
    runpy.run_path(str(ROOT / "examples/compare_teams.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert "A - B, paired" in printed
    assert "goals a match" in printed


def test_the_example_replay_test_catches_a_changed_striker():
    for name in ("striker.py", "striker.toml", "test_striker.py"):
        shutil.copy(ROOT / "examples" / name, name)

    def outcome(*flags):
        command = [sys.executable, "-m", "pytest", "-q", "test_striker.py", *flags]
        return subprocess.run(command, capture_output=True, text=True).stdout

    assert "1 passed" in outcome("--touchline-accept")
    striker = Path("striker.py")
    striker.write_text(striker.read_text().replace("dribble_to(THEIR_GOAL)", "dribble_to(0j)"))
    assert "left-11 differs" in outcome()


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text() == reference(), "run `make docs`"


def test_the_links_in_the_docs_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
