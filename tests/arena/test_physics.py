import cmath
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.arena.setup import new_arena
from touchline.runtime.game.motion import top_speed


@pytest.mark.parametrize(
    ("command", "travel"),
    [
        ("(dash 100)", 0.6),
        ("(dash 250)", 0.6),
        ("(dash -100)", 0),
        ("(dash 100 90)", 0.24j),
        ("(dash 100 270)", -0.42),
        ("(dash (r 100 0))", 0.3),
        ("(turn 10)(dash 100)", 0),
    ],
)
def test_a_dash_moves_by_power_and_direction(ground, command, travel):
    match = ground()
    match.stage(20j, A2=0j)
    match.step(A2=command)
    assert match["A2"].pos == pytest.approx(travel)
    assert match["A2"].vel == pytest.approx(travel * 0.4)


@pytest.mark.parametrize(("leg", "degrees"), [("l", 57.296), ("r", 0)])
def test_only_a_lone_left_leg_turns_the_body(ground, leg, degrees):
    match = ground()
    match.stage(20j, A2=0j)
    match.step(A2=f"(dash ({leg} 100 0))")
    assert math.degrees(match["A2"].body) == pytest.approx(degrees, abs=1e-3)


def test_an_exhausted_player_veers_and_tires(ground):
    match = ground()
    match.stage(20j, A2=0j)
    match["A2"].stamina = 45.0
    match.step(A2="(dash 100)")
    assert math.degrees(match["A2"].body) == pytest.approx(-1.4, abs=0.05)
    assert (match["A2"].effort, match["A2"].recovery) == pytest.approx((0.995, 0.998))


def test_recovery_stops_when_the_capacity_is_spent(ground):
    match = ground(stamina_capacity=60.0)
    match.stage(20j, A2=0j)
    match.step(5, A2="(dash 100)")
    assert (match["A2"].stamina, match["A2"].capacity) == (7960, 0)


def test_kicks_of_one_cycle_add_up_before_the_cap(ground):
    match = ground()
    match.stage(0j, A2=-0.735 + 0j, A3=(-0.735j, 90))
    match.step(A2="(kick 100 0)", A3="(kick 100 0)")
    assert match.arena.ball.pos == pytest.approx(cmath.rect(2.7, math.pi / 4))


def test_a_tackle_keeps_the_player_down_for_ten_cycles(ground):
    match = ground()
    match.stage(20j, A2=0j)
    match.step(9, A2="(tackle 0)")
    match.step(A2="(dash 100)")
    assert match["A2"].pos == 0
    match.step(A2="(dash 100)")
    assert match["A2"].pos == pytest.approx(0.6)


def test_the_ball_bounces_off_a_post(ground):
    match = ground()
    match.stage(51 + 7.07j, vel=2 + 0j)
    assert match.step() == []
    assert match.arena.ball.pos == pytest.approx(51.59 + 7.07j)
    assert match.arena.ball.vel == pytest.approx(-1.88)


def test_colliding_players_end_up_touching_and_rebound(ground):
    match = ground()
    match.stage(20j, A2=0j, B2=1 + 0j)
    match.step(A2="(dash 100)")
    assert (match["A2"].pos, match["B2"].pos) == pytest.approx((0.5, 1.1))
    assert match["A2"].vel == pytest.approx(-0.024)
    assert "(collision (player))" in match.players["B2"].read("(sense_body")[0]


def test_player_types_follow_the_seed_and_are_viable():
    first, again, other = (new_arena(seed, {})[0].rules for seed in (1, 1, 2))
    assert first.types.tobytes() == again.types.tobytes() != other.types.tobytes()
    assert first.types[0].player_decay == 0.4
    assert len(set(first.types["player_decay"][:18])) == 18
    for kind in first.types[1:18]:
        assert 0.75 <= top_speed(first.server, kind) < 1.05
        assert kind.inertia_moment == pytest.approx(5 + 25 * (kind.player_decay - 0.4), abs=1e-4)


NUMBERS = st.floats(-200, 200) | st.floats(allow_nan=False, allow_infinity=False)
FORMS = ["(dash {} {})", "(kick {} {})", "(tackle {} on)", "(catch {})", "(move {} {})"]
FORMS += ["(turn {})(turn_neck {})", "(pointto {} {})", "(change_focus {} {})"]
COMMANDS = st.builds(str.format, st.sampled_from(FORMS), NUMBERS, NUMBERS)
CYCLES = st.dictionaries(st.sampled_from(["A1", "A2", "B1", "B2"]), COMMANDS)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(CYCLES, min_size=5, max_size=20), st.sampled_from(["play_on", "before_kick_off"]))
def test_no_commands_break_the_limits_of_the_game(ground, cycles, mode):
    match = ground(ball_rand=0.05, player_rand=0.1, kick_rand=0.1)
    match.stage(-51.6 + 7j, mode=mode, A1=-52.3 + 7j, A2=-51 + 7j, B1=-51.6 + 6.4j, B2=-51.6 + 7j)
    for commands in cycles:
        match.step(**commands)
        assert abs(match.arena.ball.vel) <= 3.0
        for name, client in match.players.items():
            assert cmath.isfinite(match[name].pos)
            assert abs(match[name].vel) <= 1.05
            assert 0 <= match[name].stamina <= 8000
            assert not client.read("(error illegal")
