import csv
import json
import signal
from pathlib import Path

import pytest
import trio
import trio.testing

from touchline.cli.app import run
from touchline.wiring.embedded import EmbeddedMatch

TEAMS = ("default", "pressing")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_fast_match_is_the_actors_match_of_its_seed_and_side(series, tmp_path, capfd):
    report = series.json(*TEAMS, "--games=2", "--seed=7", "--jobs=1", "--half-time=20")
    assert [match["seed"] for match in report["matches"]] == [7, 8]
    for match, order in zip(report["matches"], (1, -1)):
        left, right = TEAMS[::order]
        words = f"--left={left}", f"--right={right}", f"--seed={match['seed']}", "--half-time=20"
        assert run(["match", *words, "--no-learn", "--json", f"--out={tmp_path / left}"]) == 0
        actors = json.loads(capfd.readouterr().out)
        assert (match["digest"], match["goals"]) == (actors["digest"], actors["goals"][::order])


def test_results_depend_neither_on_jobs_nor_on_kills(series, wait_until):
    words = *TEAMS, "--games=24", "--seed=3"
    whole = series.json(*words, "--jobs=1", out="whole")
    assert len({match["digest"] for match in whole["matches"]}) == 24
    for number, code in ((signal.SIGKILL, -signal.SIGKILL), (signal.SIGTERM, 130)):
        before = series.saved()
        with series.in_background(*words, "--games=9999", "--jobs=1") as process:
            wait_until(lambda: series.saved() > before)  # noqa: B023
            assert "still running" in series.refusal(*words)
            process.send_signal(number)
            assert process.wait() == code
    results = series.folder / "series/results.jsonl"
    kept = results.read_text().splitlines(keepends=True)[:4]
    results.write_text("".join(kept)[:-30])  # as a kill in mid-write leaves it

    resumed = series.json(*TEAMS, "--games=24", "--jobs=2")
    assert series.scores(resumed) == series.scores(whole)
    assert results.read_text().startswith("".join(kept[:-1]))
    assert series.saved() == 24


def test_ctrl_c_ends_a_match_that_is_played_again(series, monkeypatch):
    async def interrupted(_match):
        await trio.testing.wait_all_tasks_blocked()
        signal.raise_signal(signal.SIGINT)
        await trio.sleep_forever()

    words = *TEAMS, "--games=1", "--seed=1", "--jobs=1"
    series.json(*words)
    monkeypatch.setattr(EmbeddedMatch, "play", interrupted)
    assert run(series.words(*words, "--again=1")) == 130


def test_a_comparison_pairs_two_versions_by_seed_and_either_can_be_played_again(series):
    words = "default", "deep", "--compare=pressing", "--games=2", "--seed=1", "--jobs=1"
    report = series.json(*words)
    alone = series.json("pressing", "deep", *words[3:], out="alone")
    assert series.scores(report["compared"]) == series.scores(alone) != series.scores(report)
    assert report["difference"]["games"] == 2
    assert "A - B, paired" in series.text(*words)

    again = series.json(*words, "--again=2")["matches"]
    digests = [each["matches"][1]["digest"] for each in (report, alone)]
    assert [match["digest"] for match in again] == digests
    assert all(b"time_over" in Path(match["game_log"]).read_bytes() for match in again)
    assert "no match with seed 3" in series.refusal(*words, "--again=3")


def test_csv_has_the_totals_and_keeps_a_name_as_text(series, tmp_path, monkeypatch):
    series.json(*TEAMS, "--games=3", "--jobs=1")
    monkeypatch.chdir(tmp_path)
    Path("=1+1,x").write_bytes(Path("series/team-1.policy").read_bytes())
    (row,) = csv.DictReader(series.text("=1+1,x", "pressing", "--games=3", "--csv").splitlines())
    assert row["team"] == "'=1+1,x"
    assert sum(int(row[count]) for count in ("wins", "draws", "losses")) == 3
    matches = csv.DictReader(Path("series/matches.csv").read_text().splitlines())
    assert [match["side"] for match in matches] == ["left", "right", "left"]


def test_a_folder_with_anything_else_is_left_untouched(series):
    series.json(*TEAMS, "--games=1", "--seed=1")
    before = contents(series.folder)
    assert "other teams" in series.refusal("default", "deep")
    assert "another seed" in series.refusal(*TEAMS, "--seed=2")
    assert "another --half-time" in series.refusal(*TEAMS, "--half-time=6")
    assert "not empty" in series.refusal(*TEAMS, out=".")
    assert contents(series.folder) == before

    plan, results = series.folder / "series/series.json", series.folder / "series/results.jsonl"
    results.write_text("nonsense\n")
    assert "damaged at line 1" in series.refusal(*TEAMS)
    assert results.read_text() == "nonsense\n"
    for change, cause in (({"build": "old"}, "another build"), ({"version": 2}, "format version")):
        plan.write_text(json.dumps(json.loads(plan.read_text()) | change))
        assert cause in series.refusal(*TEAMS)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("default", "nobody"), "nobody"),
        (("default", "cmd:"), "needs a command"),
        (("default", "cmd:start.sh {prot}"), "{prot} is no placeholder"),
        (("default", "cmd:start.sh {host}"), "lacks {port}"),
        ((*TEAMS, "--games=0"), "--games"),
        ((*TEAMS, "--seed=2147483647", "--games=2"), "last seed"),
        ((*TEAMS, "--json", "--csv"), "--csv"),
        ((*TEAMS, "--again=1"), "--again needs --out"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(series, words, cause):
    assert cause in series.refusal(*words)
    assert not list(series.folder.iterdir())
