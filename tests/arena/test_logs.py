import gzip
import shutil
import subprocess

import pytest

from touchline.runtime.errors import UserError


def logged_goal(ground, folder, **options):
    folders = {"game_log_dir": str(folder), "text_log_dir": str(folder)}
    match = ground(game_logging=True, text_logging=True, **folders, **options)
    match.step(3)
    match.stage(51 + 0j, A2=50.5 + 0j)
    match.step(3, A2="(kick 100 0)\n(done)")
    match.server.close()
    return match.server.result()


@pytest.mark.parametrize(
    ("version", "ending"),
    [
        (5, "(v h 120) (s 8000 1 1 130600) (c 1 0 0 0 0 0 0 0 0 0 0))"),
        (6, "(v h 120) (fp 0 0) (s 8000 1 1 130600) (c 1 0 0 0 0 0 0 0 0 0 0 0))"),
    ],
)
def test_a_game_log_holds_each_cycle_of_play(ground, tmp_path, version, ending):
    log = logged_goal(ground, tmp_path, game_log_version=version).game_log
    lines = log.read_text().splitlines()
    assert log.name.endswith("-A_1-vs-B_0.rcg")
    assert lines[0] == f"ULG{version}"
    assert lines[21:23] == ["(playmode 1 goal_l)", "(team 1 A B 1 0)"]
    assert lines[23].startswith("(show 1 ((b) 53.5891 0 0 0) ((l 1) 0 0x9 -3 -37 0 0 0 0 ")
    assert f" ((l 2) 0 0x3 50.5 0 0 0 0 0 {ending}" in lines[23]
    assert sum(line.startswith("(show") for line in lines) == 3


def test_the_command_log_has_one_line_for_each_datagram_and_call(ground, tmp_path):
    log = logged_goal(ground, tmp_path, text_log_compression=1).command_log
    lines = gzip.decompress(log.read_bytes()).decode().splitlines()
    assert "0,0\tRecv A_1: (init A (version 19) (goalie))" in lines
    assert lines[-2:] == ["0,3\tRecv A_2: (kick 100 0) (done)", "1,0\t(referee goal_l_1)"]


@pytest.mark.skipif(not shutil.which("rcgresultprinter"), reason="librcsc's tools are not on PATH")
@pytest.mark.parametrize("version", [5, 6])
def test_librcsc_reads_our_game_logs(ground, tmp_path, version):
    log = logged_goal(ground, tmp_path, game_log_version=version).game_log
    tool = subprocess.run(["rcgresultprinter", log], capture_output=True, text=True, check=True)
    assert "A B 1 0" in tool.stdout
    assert tool.stderr.splitlines()[1:] == []  # after a line that names the version


def test_no_log_replaces_an_earlier_one(ground, tmp_path):
    undated = {"game_log_dated": False, "text_log_dated": False}
    names = [logged_goal(ground, tmp_path, **undated).game_log.name for _ in range(2)]
    assert names == ["A_1-vs-B_0.rcg", "A_1-vs-B_0-2.rcg"]
    logged_goal(ground, tmp_path, text_log_fixed=True)
    files = set(tmp_path.iterdir())
    with pytest.raises(UserError, match=r"rcssserver\.rcl exists"):
        logged_goal(ground, tmp_path, text_log_fixed=True)
    assert set(tmp_path.iterdir()) == files


def test_a_team_name_cannot_move_a_log_out_of_its_folder(ground, tmp_path):
    match = ground(0, 0, game_logging=True, game_log_dated=False, game_log_dir=str(tmp_path))
    match.join("(init ../../up (version 19))")
    match.server.close()
    assert match.server.result().game_log.parent == tmp_path


def test_each_monitor_gets_its_own_version_and_may_referee(ground):
    match = ground()
    old, new = match.join("(dispinit version 3)"), match.join("(dispinit version 5)")
    assert old.welcome[0].startswith("(server_param")
    new.send("(dispstart)")
    assert match.step() == ["kick_off_l"]
    frames = [monitor.read("(show")[0] for monitor in (old, new)]
    assert all(frame.startswith("(show 1 (pm 4) (tm A B 0 0) ((b) 0 0 0 0) ") for frame in frames)
    assert ["(fp 0 0)" in frame for frame in frames] == [False, True]
    new.send("(dispfoul 160 -80 -1)")
    assert match.step() == ["foul_l", "free_kick_r"]
    assert match.arena.ball.pos == 10 - 5j
    assert new.ask("(what)") == ['(msg 2 1 "(error illegal_command_form)")']
