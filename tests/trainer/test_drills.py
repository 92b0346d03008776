import attrs
import msgpack
import numpy as np
import pytest

from touchline.agents.policy.learned import network_policy
from touchline.learning.store.documents import save_document
from touchline.learning.store.drill_policies import KIND, SHIPPED
from touchline.runtime.errors import UserError
from touchline.runtime.game.parameters import Rules
from touchline.runtime.jit.records import new_array
from touchline.trainer.drills.catalogue import find_drill
from touchline.trainer.drills.episode import measure
from touchline.trainer.kit import Outcome, drill_named, run_drill, save_drill_policy

GOAL_LINE = -52.5


def judged(name, ball, defender, attacker, *, body=0.0, cycle=1, before=None, **flags):
    drill = drill_named(name)
    picture = drill.empty_picture()
    picture.ball, picture.ball_before, picture.cycle = ball, before or ball, cycle
    last = picture.defenders[drill.learner]
    last.pos, last.body, picture.attackers[0].pos = defender, body, attacker
    for flag, value in flags.items():
        last[flag] = value
    measure(picture, new_array(Rules)[0])
    outcome = drill.outcome(picture)
    return outcome, drill.reward(picture, outcome)


@pytest.mark.parametrize(
    ("name", "ball", "defender", "attacker", "more", "outcome"),
    [
        ("lane", 5, 4.2, 7, {}, Outcome.SUCCESS),
        ("lane", 5, 4.2, 5.8, {}, Outcome.PLAYING),
        ("lane", 5, 3.5, 5.8, {"tackled": True}, Outcome.SUCCESS),
        ("lane", 15.1, 4, 14, {}, Outcome.SUCCESS),
        ("lane", -0.1, 4, 0.5, {}, Outcome.FAILURE),
        ("lane", 5 + 4.1j, 2, 5 + 3.5j, {}, Outcome.SIDE),
        ("duel", 1.5, 0, 2, {}, Outcome.SUCCESS),
        ("duel", 1.5, 0, 2, {"body": 180.0}, Outcome.PLAYING),
        ("duel", 1.6, 0, 2, {}, Outcome.PLAYING),
        ("duel", 1, 0, 9, {"body": 180.0}, Outcome.SUCCESS),
        ("duel", 3, 0, 5.2, {}, Outcome.WRONG),
        ("duel", 7, 0, 7.1, {}, Outcome.FAILURE),
        ("duel", 3, 0, 3.5, {"cycle": 35}, Outcome.FAILURE),
        ("penalty", GOAL_LINE - 1 + 9j, -40, -30, {"before": -52 + 6j}, Outcome.SUCCESS),
        ("penalty", GOAL_LINE - 1 + 7.5j, -40, -30, {"before": -52.4 + 6j}, Outcome.FAILURE),
        ("penalty", -40, -40.4, -30, {"caught": True}, Outcome.SUCCESS),
        ("penalty", -35, -35.4, -30, {"caught": True}, Outcome.FAILURE),
        ("penalty", -20, -40, -19, {"cycle": 150}, Outcome.SUCCESS),
        ("half-field", -20, -20.5, -10, {}, Outcome.SUCCESS),
        ("half-field", -20 + 35j, -30, -10, {}, Outcome.OUT),
    ],
)
def test_outcomes_are_as_the_drills_define_them(name, ball, defender, attacker, more, outcome):
    assert judged(name, ball, defender, attacker, **more)[0] == outcome


def test_rewards_are_those_of_the_papers():
    facing, near, gain = 1.5, 15 - 3, 5 * 0.5
    assert judged("lane", 5, 2, 5.5, before=4.5)[1] == pytest.approx(facing + near + gain)
    assert judged("lane", 5, 5 + 5j, 5.5)[1] == pytest.approx(10 - 100)
    assert judged("lane", 5, 4.2, 7)[1] == pytest.approx(10_000 + facing + 14)
    duels = [(1, 0, 2), (7, 0, 7.1), (1.7, 0, 2.2), (3, 0, 3.5)]
    assert [judged("duel", *places)[1] for places in duels] == [10, -10, -0.01, -0.25]


@pytest.mark.parametrize("vision", ["full", "noisy"])
@pytest.mark.parametrize("name", ["lane", "duel", "penalty", "half-field-3v2"])
def test_a_seed_fixes_a_drill_and_the_count_is_exact(name, vision):
    first, again, other = (
        run_drill(name, defender="scripted", episodes=21, vision=vision, seed=seed)
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first.episodes == 21
    assert sum(first.outcomes.values()) == pytest.approx(1)


@pytest.mark.parametrize("attacker", ["dribbler", "match"])
@pytest.mark.parametrize(("name", "least"), [("lane", 0.83), ("duel", 0.71), ("penalty", 0.6)])
def test_the_shipped_policies_succeed_and_the_script_beats_chance(name, least, attacker):
    learned, scripted, random = (
        run_drill(name, defender=it, attacker=attacker, episodes=count).outcomes["success"]
        for it, count in (("learned", 1000), ("scripted", 200), ("random", 200))
    )
    assert learned > least
    assert scripted > 1.5 * random


def test_a_users_drill_gives_the_same_interpreted_and_compiled(examples):
    drill, _ = find_drill(f"{examples / 'custom_drill.py'}:chase")
    plain = run_drill(drill, defender="random", episodes=60)
    quick = run_drill(attrs.evolve(drill, compiled=True), defender="random", episodes=60)
    assert plain.counts == quick.counts
    assert plain.reward == pytest.approx(quick.reward)
    assert run_drill(drill, episodes=60).counts["success"] > 3 * plain.counts["success"]


def test_a_drill_whose_starts_are_all_decided_is_refused():
    drill = attrs.evolve(drill_named("duel"), outcome=lambda _: Outcome.SUCCESS, compiled=False)
    with pytest.raises(UserError, match="every start is already decided"):
        run_drill(drill, defender="random", episodes=1)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"outcome": lambda _: None}, "returned None"),
        ({"reward": lambda *_: float("nan")}, "returned nan"),
        ({"start": lambda *_: 1 / 0}, "ZeroDivisionError"),
    ],
)
def test_a_mistake_in_a_users_drill_is_named(mistake, cause):
    drill = attrs.evolve(drill_named("duel"), **mistake, compiled=False)
    with pytest.raises(UserError, match=cause):
        run_drill(drill, defender="random", episodes=1)


def test_a_drill_that_cannot_be_compiled_is_refused():
    drill = attrs.evolve(drill_named("duel"), start=lambda _picture, _chance: open("file").close())
    with pytest.raises(UserError, match="cannot be compiled"):
        run_drill(drill, defender="random", episodes=1)


def test_the_api_takes_a_drill_from_a_file(examples):
    chase = f"{examples / 'custom_drill.py'}:chase"
    assert run_drill(chase, defender="random", episodes=3).episodes == 3


def test_the_command_reports_every_outcome(touchline):
    result = touchline("drill", "Duel", "--episodes", 200, "--seed", 4)
    assert result["episodes"] == 200
    assert result["outcomes"] == run_drill("duel", episodes=200, seed=4).outcomes
    assert [*result["outcomes"]] == ["success", "failure", "timeout", "wrong"]


def test_unknown_names_list_the_known_ones(refusal):
    assert "lane, duel, penalty, half-field" in refusal("drill", "rondo")
    assert "learned, scripted, random" in refusal("drill", "lane", "--defender", "nobody")
    assert "dribbler, match" in refusal("drill", "lane", "--attacker", "nobody")
    assert "mine.py:chase" in refusal("drill", "mine.py:")
    assert "need --host" in refusal("drill", "lane", "--port", 7000)
    assert "0 to 11 attackers" in refusal("drill", "half-field-12v1")


def test_unfit_policies_are_refused_by_name(refusal, tmp_path):
    def why(file):
        line = refusal("drill", "duel", "--defender", file)
        assert str(file) in line
        return line

    file, network = tmp_path / "mine.policy", network_policy("duel", [np.zeros((10, 144))])
    assert "for the drill 'lane'" in why(SHIPPED / "lane.policy")
    save_drill_policy(file, network_policy("duel", [np.zeros((5, 144))]))
    assert "4 inputs and 144 actions" in why(file)
    poisoned = np.full(1440, np.nan, "<f4").tobytes()
    save_document(file, KIND, attrs.asdict(network) | {"packed": poisoned})
    assert "NaN" in why(file)
    save_drill_policy(file, network)
    kind, _, *rest = msgpack.unpackb(file.read_bytes())
    file.write_bytes(msgpack.packb([kind, 2, *rest]))
    assert "version 2" in why(file)
