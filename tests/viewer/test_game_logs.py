"""Reading game logs and recordings into arrays, and the figures drawn from them."""

import csv
import gzip
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.analysis.frames import Frames
from touchline.analysis.game_logs import LogReader, read_message
from touchline.analysis.sources import read_log
from touchline.analysis.statistics import analyse
from touchline.cli.app import run
from touchline.runtime.errors import UserError


def show(time, ball=(0, 0, 0, 0), flags=None, version=6):
    """Everybody stands at (number, 0) or (-number, 0), with `flags` by name, such as "l 2"."""
    focus, capacity = " (fp 0 0)" * (version > 5), " 130600" * (version > 4)
    players = [
        f"(({side} {n}) 0 {1 | (flags or {}).get(f'{side} {n}', 0):#x} {sign * n} 0 0 0 90 -45"
        f"{' 3 4' * (n == 3)} (v h 60){focus} (s 7000 1 1{capacity}) (c 0 0 0 0 0 0 0 0 0 0 0))"
        for side, sign in (("l", -1), ("r", 1))
        for n in range(1, 12)
    ]
    return f"(show {time} ((b) {' '.join(map(str, ball))}) {' '.join(players)})"


def log_text(*lines, teams="A_1 B", version=6):
    return "\n".join([f"ULG{version}", "(playmode 1 play_on)", f"(team 1 {teams} 0 0)", *lines, ""])


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "any name"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_log(path)

    return read


@pytest.mark.parametrize("version", [4, 5, 6])
def test_each_version_gives_the_same_arrays(read, version):
    log = read(log_text(show(1, (1.5, -2, 5e-05, 0), version=version), version=version))
    assert (log.teams, log.mode.tolist(), log.cut) == (("A_1", "B"), ["play_on"], True)
    assert log.ball_pos.tolist() == [[1.5, -2]]
    assert log.ball_vel.tolist() == [[5e-05, 0]]
    assert log.pos[0, [2, 21]].tolist() == [[-3, 0], [11, 0]]
    assert {*zip(log.body[0], log.neck[0], log.view_width[0], log.stamina[0])} == {
        (90, -45, 60, 7000)
    }


SAVED = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "empty lines and indents": lambda text: "\n" + text.replace("\n", " \n\n\t"),
    "no last newline": str.rstrip,
    "zeros after a crash": lambda text: text + "\0" * 100,
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_log_as_people_save_it_reads_as_the_clean_one(read, save):
    log = read(save(log_text(show(1), '(msg 1 1 "(odd :-)))")', show(2, (3, 4, 0, 0)))))
    assert log.ball_pos.tolist() == [[0, 0], [3, 4]]


def test_a_cut_log_is_read_up_to_the_cut(read):
    whole = log_text(show(1), show(2), "(playmode 3 kick_in_l)", show(3))
    second_ends = whole.index("\n(playmode 3")
    for cut in range(second_ends - 200, len(whole) - 1, 7):
        assert read(whole[:cut]).time.tolist() == [1, 2][: 1 + (cut >= second_ends)]
    packed = gzip.compress(log_text(*(show(n, (n / 7, 0, 0, 0)) for n in range(200))).encode())
    assert 50 < len(read(packed[: len(packed) // 2]).time) < 150


def test_a_growing_log_is_followed_from_wherever_it_stopped(tmp_path):
    text = log_text(show(1), "(playmode 2 goal_l)", "(team 2 A_1 B 1 0)", show(2))
    frames, path = Frames(), tmp_path / "growing"
    with path.open("w") as file:
        reader = LogReader(path, frames)
        for letter in text:
            print(letter, end="", file=file, flush=True)
            reader.read(10)
    reader.close()
    log = frames.game_log()
    assert (log.mode.tolist(), log.goals.tolist()) == (["play_on", "goal_l"], [[0, 0], [1, 0]])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "holds no frame"),
        ("hello\n", "neither a game log nor a recording"),
        (b"ULG\x03\x00\x01", "version 4, 5 or 6"),
        (log_text(show(1)).encode("utf-16"), "save it as UTF-8"),
        (log_text(show(1).replace("7000", "x"), show(2)), "damaged at line 4"),
        (log_text(show(1)[:900], show(2)), "damaged at line 4"),
        (b"\x1f\x8b" + b"junk" * 9, "is damaged"),
    ],
    ids=range(7),
)
def test_what_is_no_log_is_refused_by_its_cause(read, content, complaint):
    with pytest.raises(UserError, match=complaint):
        read(content)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 2500), st.integers(0, 9), st.text("() -.0x9lrn", max_size=6))
def test_a_garbled_frame_is_taken_or_refused_whole(start, length, junk):
    frames, line = Frames(), show(1)
    try:
        read_message(frames, line[:start] + junk + line[start + length :])
    except ValueError:
        assert frames.count == 0
    else:
        assert frames.count == 1 or start < len("(show ")


def test_a_recording_alone_shows_the_match_of_its_log(played, tmp_path):
    folder, result = played
    log, seen = read_log(folder), read_log(shutil.copy(folder / "match.recording", tmp_path))
    assert log.goals[-1].tolist() == seen.goals[-1].tolist() == result["goals"]
    assert not log.cut
    assert log.teams == seen.teams
    for mine, theirs in zip(*(np.flatnonzero(each.time == 321)[:1] for each in (log, seen))):
        assert np.allclose(log.pos[mine], seen.pos[theirs], atol=1e-3)
        assert log.mode[mine] == seen.mode[theirs]


def test_passes_shots_and_possession_are_counted_as_defined(read):
    kick, missed = 0x2, 0x6
    lines = [
        show(1),
        show(2, (1, 0, 1, 0), {"l 2": kick}),
        show(3, (2, 0, 1, 0), {"l 2": kick}),  # a dribble, then a pass
        show(4, (9, 0, 1, 0), {"r 4": missed}),
        show(5, (10, 0, 0, 1), {"l 7": kick}),  # which is received, and the next is lost
        show(6, (10, 9, 0, 1)),
        show(7, (10, 9, 0, 0), {"r 5": 0x1000}),
        show(8, (40, 0, 0, 0), {"r 5": 0x1000}),
        show(9, (42, 1, 2.5, 2), {"l 9": kick}),  # wide
        show(10, (40, 0, 0, 0), {"r 1": kick}),
        show(11, (42, 0, 2.5, 0), {"l 9": kick}),
        "(playmode 12 goal_l)",
        "(team 12 A_1 B 1 0)",
        show(12, (53, 0, 0, 0)),
    ]
    figures = analyse(read(log_text(*lines)))
    left = {it.measure: it.value for it in figures if it.side == "left" and not it.player}
    expected = {"passes": 2, "passes_completed": 1, "shots": 2, "shots_on_target": 1, "goals": 1}
    assert {name: left[name] for name in expected} == expected
    assert left["possession"] == 0.7
    shots = [(it.player, it.cycle, it.note) for it in figures if it.measure == "shot"]
    assert shots == [(9, 8, "wide"), (9, 10, "goal")]


def report_on(match, out, capsys):
    assert run(["report", str(match), "--out", str(out), "--json"]) == 0
    files = json.loads(capsys.readouterr().out)
    rows = list(csv.DictReader(Path(files["csv"]).read_text().splitlines()))
    return Path(files["html"]).read_text(), rows


def test_the_report_agrees_with_the_match(played, tmp_path, capsys):
    folder, result = played
    alone = shutil.copy(folder / "match.recording", tmp_path)
    for number, match in enumerate((folder, alone)):
        page, rows = report_on(match, tmp_path / str(number), capsys)

        def values(measure, rows=rows):
            return [float(row["value"]) for row in rows if row["measure"] == measure]

        assert values("goals") == result["goals"]
        assert sum(values("q_updates")) == result["q_updates"]
        assert len(values("generation")) == result["generation_swaps"]
        assert sum(values("possession")) == pytest.approx(1)
        assert sum(values("ball_share")) == pytest.approx(1, abs=1e-3)
        assert f"{values('possession')[0]:.0%}" in page
        assert not re.search(r"https?:|<script", page)


def test_team_names_stay_text(tmp_path, capsys):
    (log := tmp_path / "odd.rcg").write_text(log_text(show(1), teams="<b>&x =1+1"))
    page, rows = report_on(log, tmp_path / "report", capsys)
    assert "<b>&x" not in page
    assert "&lt;b&gt;&amp;x" in page
    assert {row["team"] for row in rows} == {"", "<b>&x", "'=1+1"}
