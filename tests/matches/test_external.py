import gzip
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from touchline.cli.app import run
from touchline.learning.store.policies import load_policy
from touchline.matches.external.frames import judge
from touchline.matches.external.program import Program

IDLERS = shlex.join([sys.executable, str(Path(__file__).with_name("idlers.py"))]) + " {port} {name}"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a child subreaper")


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def frame(time, state):
    return b"(show %d ((b) 0 0 0 0) ((l 1) 0 0x9 1 2) ((r 10) 3 %b 0 0 (f l 2)))" % (time, state)


def test_red_cards_and_leaving_at_the_end_are_no_drop_outs():
    log = [b"(team 1 A B 0 0)", frame(1, b"0x40001"), frame(2, b"0x80100"), b"(team 3 A B 1 2)"]
    log += [b"(playmode 3 time_over)", frame(3, b"0")]
    outcome = judge(log)
    assert (outcome.goals, outcome.cycles, outcome.invalid) == ((1, 2), 3, None)


@pytest.mark.parametrize(
    ("log", "reason"),
    [
        ([frame(1, b"0x1"), frame(2, b"0"), frame(3, b"0x1")], "dropped out at cycle 2: right 10"),
        ([frame(1, b"0x40000")], "dropped out at cycle 1: right 10"),
        ([frame(1, b"0x1"), frame(2, b"0x1")[:20]], "the server stopped at cycle 2"),
        ([], "the server stopped at cycle 0"),
    ],
)
def test_an_incomplete_match_has_a_reason_and_no_goals(log, reason):
    outcome = judge(log)
    assert (outcome.goals, outcome.invalid) == (None, reason)


def test_a_guest_plays_on_both_sides_and_a_drop_out_is_no_result(series):
    # As start scripts do, this leaves its players in the background. On the left, one quits.
    guest = f"cmd:test {{name}} = Guest_L && quit=30; {IDLERS} 11 $quit &"
    report = series.json("default", guest, "--games=2", "--jobs=2")
    whole, broken = report["matches"]
    assert (report["games"], report["invalid"]) == (2, 1)
    assert report["wins"] + report["draws"] + report["losses"] == 1
    assert (whole["cycles"], whole["goals"]) == (100, report["goals"])
    assert b"(team 1 Touchline_L Guest_R" in gzip.decompress(Path(whole["game_log"]).read_bytes())
    assert broken["goals"] is None
    assert broken["invalid"].startswith("dropped out at cycle 3")
    assert broken["invalid"].endswith("left 11")


def test_a_team_that_joins_in_part_does_not_play(series):
    report = series.json(f"cmd:{IDLERS} 5", "default", "--games=1")
    assert report["matches"][0]["invalid"] == "only 5 players of the left team joined"


def test_a_command_that_does_not_start_leaves_the_folder_free(series):
    line = series.refusal("default", "deep", "--server=./no-such-server", "--jobs=2")
    assert "'./no-such-server' did not start: exit code 127" in line
    line = series.refusal("cmd:echo {port} is odd; exit 4", "default", "--games=1")
    assert "did not start: exit code 4" in line
    assert "is odd'" in line
    assert not list(series.folder.iterdir())


def test_a_killed_series_leaves_no_program_behind(series, tmp_path, wait_until):
    note = tmp_path / "pid"
    guest = f"cmd:sleep {{port}} & echo $! > {shlex.quote(str(note))}"
    with series.in_background(guest, "default", "--games=1") as process:
        wait_until(lambda: note.exists() and note.read_text())
        assert alive(int(note.read_text()))
        process.kill()
    wait_until(lambda: not alive(int(note.read_text())))


@linux_only
def test_a_program_is_stopped_and_counted_with_its_orphans_and_nothing_else(tmp_path, wait_until):
    daemon = (
        "import os, time\nos.setsid()\nwhile time.process_time() < 0.3: pass\n"
        "print(os.getpid(), flush=True)\ntime.sleep(999)"
    )
    command = [sys.executable, "-c", daemon]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as stranger:
        program = Program(shlex.join(command) + " &", tmp_path / "output")
        wait_until(lambda: program.output().endswith(b"\n"))
        assert not program.ends_within(0)
        report, stranger_lives = program.stop(), stranger.poll() is None
        stranger.kill()
    assert stranger_lives
    assert not alive(int(program.output()))
    assert float(report["cpu"]) >= 0.3


def test_a_series_against_helios_base_on_rcssserver(series):
    server, helios = map(os.environ.get, ("TOUCHLINE_RCSSSERVER", "TOUCHLINE_HELIOS"))
    if not (server and helios):
        pytest.skip("TOUCHLINE_RCSSSERVER and TOUCHLINE_HELIOS are not set")
    report = series.json("default", f"cmd:{helios}", f"--server={server}", "--games=2")
    assert [(match["cycles"], match["invalid"]) for match in report["matches"]] == [(100, None)] * 2


def test_training_plays_against_a_guest_beside_a_team_of_its_own(tmp_path, capfd):
    words = "--population=2", "--games=1", "--generations=0", "--schedule=paper", "--half-time=1"
    opponents = f"--against=cmd:{IDLERS} 11", "--against=deep"
    assert run(["train", "ga", *words, *opponents, f"--out={tmp_path}", "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["fresh"]["games"] == 10


def test_a_season_against_a_guest_learns_with_the_given_team(tmp_path, capfd):
    words = "--policy=wings", "--matches=1", "--half-time=1", "--budget=0", "--json"
    assert run(["season", f"cmd:{IDLERS} 11", *words, f"--out={tmp_path}"]) == 0
    report = json.loads(capfd.readouterr().out)
    assert (report["games"], report["invalid"], report["matches"][0]["generation"]) == (1, 0, 2)
    assert load_policy(report["store"]).team == load_policy("wings").team
