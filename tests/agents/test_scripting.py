"""Users' own roles and evaluators."""

import json
import math
import shlex
import sys
import textwrap
from pathlib import Path

import attrs
import pytest

from touchline import behaviour
from touchline.agents.policy.policy import playbook_of
from touchline.agents.policy.sheet import with_scripts
from touchline.agents.scripting.capture import capture
from touchline.arena.setup import MATCH_SETTINGS
from touchline.behaviour import THEIR_GOAL, Task, pass_to, run_to
from touchline.cli.app import run
from touchline.learning.store.policies import load_policy, save_policy
from touchline.matches.fixtures import FAST_MODULE
from touchline.matches.scripted import ScriptedMatch
from touchline.runtime.errors import UserCodeError, UserError
from touchline.runtime.jit.warmup import warm_up
from touchline.wiring.entrants import team_named

EXAMPLES = Path(__file__).parents[2] / "examples"
CORNER = -40 + 25j


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    warm_up([FAST_MODULE])
    monkeypatch.chdir(tmp_path)


def match_with(*, compiled=False, side=0, **functions):
    own = [capture(job, function, compiled=compiled) for job, function in functions.items()]
    book = playbook_of(load_policy("default"))
    settings = {**MATCH_SETTINGS, "server::half_time": 30}
    return ScriptedMatch([book, book], [[], own] if side else [own, []], 3, settings)


def team_file(source, keys='centre_forward = "mine.py:mine"'):
    Path("mine.py").write_text("from touchline.behaviour import *\n" + textwrap.dedent(source))
    Path("mine.toml").write_text(f"[python]\n{keys}\n")
    return "mine.toml"


def test_a_role_that_declines_plays_the_built_in_match():
    def shy(world):
        return None

    everybody = dict.fromkeys(load_policy("default").team.roles, shy)
    assert match_with(**everybody).finish() == match_with().finish()


@pytest.mark.parametrize("side", [0, 1])
def test_a_role_moves_its_player_in_the_teams_own_frame(side):
    def loner(world):
        return run_to(CORNER)

    match = match_with(centre_forward=loner, side=side)
    distances = []
    while match.run(5):
        distances.append(abs(match.arena.players[10 + 11 * side].pos * (1 - 2 * side) - CORNER))
    assert min(distances) < 1.5


def test_an_evaluator_decides_what_the_holder_does():
    def homesick(world, option):
        return -option.target.real if option.task != Task.HOLD else -100.0

    def mean_x(match):
        xs = [match.arena.ball.pos.real for _ in range(50) if match.run(10)]
        return sum(xs) / len(xs)

    assert mean_x(match_with(evaluator=homesick)) < -15


def test_compiled_functions_play_the_same_match():
    def nearest_mate(world):
        return behaviour.nearest(world.teammates, world.me.pos)

    def generous(world):
        if world.can_kick and len(world.teammates):
            return pass_to(nearest_mate(world), lead=2)
        return None

    def direct(world, option):
        return option.success - 0.1 * abs(THEIR_GOAL - option.target)

    plain = match_with(offensive_half=generous, evaluator=direct).finish()
    assert match_with(offensive_half=generous, evaluator=direct, compiled=True).finish() == plain
    assert plain != match_with().finish()


@pytest.mark.parametrize(
    ("skill", "counter"),
    [
        ("face(0)", "turn"),
        ("turn(400)", "turn"),
        ("dash(100, 90)", "dash"),
        ("intercept()", "dash"),
        ("tackle()", "tackle"),
        *(
            (skill, "kick")
            for skill in (
                "shoot()",
                "pass_to(world.me, 5j)",
                "dribble_to(THEIR_GOAL)",
                "kick_to(0, 2)",
                "kick(60, 0)",
                "clear()",
                "hold()",
                "play(world.options[0]) if world.options else intercept()",
            )
        ),
    ],
)
def test_every_skill_reaches_the_arena(skill, counter):
    keys = "\n".join(f'{role} = "mine.py:mine"' for role in ("side_forward", "centre_forward"))
    policy = load_policy(team_file(f"def mine(world):\n    return {skill}\n", keys))
    book = playbook_of(policy)
    match = ScriptedMatch([book, book], [policy.team.scripts, []], 3)
    match.run(400)
    assert sum(match.arena.players[seat].counts[counter] for seat in (8, 9, 10)) >= 3


def test_the_example_plays_one_match_embedded_and_fast_and_replays(capsys):
    shared = "--seed", "5", "--half-time", "15", "--json"

    def result(*arguments):
        assert run([*map(str, arguments), *shared]) == 0
        return json.loads(capsys.readouterr().out)

    embedded = result("match", "--left", EXAMPLES / "striker.toml", "--no-learn")
    both = result(
        "series",
        EXAMPLES / "striker.toml",
        "default",
        "--compare",
        "default",
        "--games",
        1,
        "--jobs",
        1,
    )
    assert embedded["digest"] == both["matches"][0]["digest"]
    assert embedded["digest"] != both["compared"]["matches"][0]["digest"]
    assert run(["replay", embedded["recording"]]) == 0


FAULTY = """
    def mine(world):
        if world.cycle >= 40:
            return 1 / 0
"""


SERIES = ["series", "--games=1", "default"]
ON_A_SERVER = [*SERIES, "--server", shlex.join([sys.executable, "-m", "touchline", "serve"])]


@pytest.mark.parametrize("command", [["match", "--left"], SERIES, ON_A_SERVER])
def test_an_exception_shows_the_users_traceback_with_player_and_cycle(command, capsys):
    assert run([*command, team_file(FAULTY), "--half-time=5", "--seed=2"]) == 3
    told = capsys.readouterr().err
    assert "-11 crashed at cycle 4" in told
    assert 'mine.py", line 5, in mine\n    return 1 / 0' in told
    assert told.count('File "') == 1


def test_a_compiled_function_gets_a_traceback_too():
    def faulty(world):
        return run_to(world.teammates[99].pos)

    with pytest.raises(UserCodeError, match=r"(?s)left-11.*teammates\[99\].*IndexError"):
        match_with(centre_forward=faulty, compiled=True).finish()


def test_a_senseless_answer_is_named():
    def wordy(world):
        return "shoot"

    def lost(world):
        return run_to(complex(math.nan, 0))

    def silent(world, option):
        pass

    for job, function, complaint in [
        ("goalie", wordy, "wordy .* returned 'shoot', not an action"),
        ("goalie", lost, "NaN"),
        ("evaluator", silent, "None, which is not a number"),
    ]:
        with pytest.raises(UserCodeError, match=complaint):
            match_with(**{job: function}).finish()


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('striker = "mine.py:mine"', "python.striker: unknown key"),
        ('goalie = "mine.py"', "must look like"),
        ('goalie = "other.py:mine"', "other.py: No such file"),
        ('goalie = "mine.py:yours"', "has no function yours"),
        ('goalie = "mine.py:mine"\ncompile = true', "cannot be compiled.*open.*line 3"),
    ],
)
def test_a_wrong_reference_is_refused_before_play(keys, complaint):
    team = team_file("def mine(world):\n    return open('x')\n", keys)

    with pytest.raises(UserError, match=complaint):
        team_named(team)


def test_code_in_somebody_elses_policy_file_does_not_run(capsys, monkeypatch):
    policy = load_policy(team_file("def mine(world): pass"))
    (script,) = policy.team.scripts
    foreign = attrs.evolve(script, source=f"open('ran', 'w').close()\n{script.source}")
    save_policy(Path("theirs"), attrs.evolve(policy, team=with_scripts(policy.team, [foreign])))
    for command in (["match", "--left"], ["series", "default"]):
        assert run([*command, "theirs", "--half-time=1"]) == 2
        assert "TOUCHLINE_TRUST_CODE=1" in capsys.readouterr().err
    assert not Path("ran").exists()
    monkeypatch.setenv("TOUCHLINE_TRUST_CODE", "1")
    assert run(["match", "--left", "theirs", "--half-time=1"]) == 0
    assert Path("ran").exists()


def test_a_function_in_memory_must_be_copyable():
    opaque = object()

    def mine(world):
        return opaque

    with pytest.raises(UserError, match=r"mine uses opaque.*put the function in a file"):
        capture("goalie", mine, compiled=False)
