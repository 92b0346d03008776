import cmath
import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.runtime.game.pitch import LANDMARK_NAMES, LANDMARK_POSITIONS

SEEN = re.compile(r"\(\(([^()]*)\) ([^()]*)\)")


def next_sight(match, name, command=""):
    match.players[name].read()
    match.step(**{name: "(change_view narrow)" + command})
    return {name: rest.split() for name, rest in SEEN.findall(match.players[name].read("(see")[0])}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(-52000, 52000), st.integers(-33000, 33000), st.integers(-179, 179))
def test_landmarks_are_seen_as_the_plain_formulas_say(ground, x, y, body):
    match, place, body = ground(), complex(x + 0.3, y + 0.7) / 1000, body + 0.123
    match.stage(0j, A2=(place, body))
    seen = next_sight(match, "A2")
    for name, mark in zip(LANDMARK_NAMES, LANDMARK_POSITIONS):
        dist, angle = cmath.polar((mark - match["A2"].pos) / cmath.rect(1, math.radians(body)))
        assert (name in seen) == (abs(angle) < math.radians(30))
        if name in seen:
            assert float(seen[name][0]) == round(math.exp(round(math.log(dist), 2)), 1)
            assert int(seen[name][1]) == round(math.degrees(angle))


def test_details_fade_between_twenty_and_forty_metres(ground):
    match = ground(drop_ball_time=0)
    match.stage(-9 + 0j, A2=-10 + 0j, B1=9 + 1j, B2=20 + 0j, B3=35 + 1j)
    sights = [next_sight(match, "A2") for _ in range(400)]
    shares = [np.mean([f'p "B" {name}' in s for s in sights]) for name in ("1 goalie", "2", "3")]
    assert shares == [1, pytest.approx(0.5, abs=0.08), 0]


def test_the_focus_point_sharpens_distances_near_it(ground):
    match = ground()
    match.stage(31.4 + 0j, A2=0j)
    assert next_sight(match, "A2")["b"][0] == "30"
    assert next_sight(match, "A2", "(change_focus 31 0)")["b"][0] == "30.7"


def test_gaussian_see_scatters_distances_about_the_truth(ground):
    match = ground(drop_ball_time=0)
    match.stage(20 + 0j, A2=0j)
    assert match.players["A2"].ask("(gaussian_see)") == ["(ok gaussian_see)"]
    seen = [float(next_sight(match, "A2")["b"][0]) for _ in range(400)]
    assert (np.mean(seen), np.std(seen)) == pytest.approx((20, 0.5), abs=0.08)


def test_pointing_shows_for_twenty_cycles_and_is_fixed_for_five(ground):
    match = ground()
    match.stage(20j, A2=0j, A3=5 + 0j)
    match.step(A3="(pointto 10 45)")
    match.step(A3="(pointto off)")
    assert int(next_sight(match, "A2")['p "A" 3'][6]) == pytest.approx(45, abs=5)
    assert "(movable 2) (expires 17) (target 10 45)" in match.players["A3"].read("(sense_body")[-1]
    match.step(16)
    assert len(next_sight(match, "A2")['p "A" 3']) == 6


@pytest.mark.parametrize(("width", "sights"), [("narrow", 12), ("normal", 6), ("wide", 4)])
def test_a_wider_view_comes_more_rarely(ground, width, sights):
    match = ground()
    match.step(12, A2=f"(change_view {width})")
    assert len(match.players["A2"].read("(see")) == sights


def test_one_of_each_team_is_heard_within_earshot_and_attention_chooses_which(ground):
    match = ground()
    match.stage(20j, A1=-10 + 0j, A2=0j, A3=10j, B1=51 + 0j, B2=10 + 0j)
    speech = {name: f'(say "{name}")' for name in ("A1", "A2", "A3", "B1", "B2")}
    match.step(A2="(attentionto our 3)")
    for time in range(2, 8):
        match.step(**speech)
        assert match.players["A2"].read("(hear") == [
            f'(hear {time} self "A2")',
            f'(hear {time} 90 our 3 "A3")',
            f'(hear {time} 0 opp "B2")',
        ]
    match.step(**speech | {"A2": "(ear (off opp))(ear (on our partial))"})
    assert match.players["A2"].read("(hear") == ['(hear 8 90 our 3 "A3")', "(hear 8 our 1)"]


def test_long_speech_is_dropped_and_unquoted_speech_swallows_commands(ground):
    match = ground()
    match.step(A2='(say "12345678901")', A3="(say a)(turn 5)")
    assert match.players["A2"].read("(hear") == ['(hear 0 180 our 3 "a)(turn 5")']


def test_a_coach_overhears_at_once_and_sees_only_the_fixed_name(ground):
    match = ground(fixed_teamname_r="Them")
    coach = match.join("(init A (version 19))", 6002)
    match.players["B1"].send('(say "hello")')
    assert coach.read() == ['(hear 0 (p "Them" 1 goalie) "hello")']
    assert coach.ask("(team_names)") == ["(ok team_names (team l A) (team r Them))\n"]
