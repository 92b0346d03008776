"""Small pieces of the brain, called directly and interpreted."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from touchline.agents.attack.evaluator import evaluate
from touchline.agents.defence.assignment import assign
from touchline.agents.defence.goalkeeper import keeper_spot
from touchline.agents.mind import Mind, Workspace
from touchline.agents.policy.policy import Policy, playbook_of
from touchline.agents.policy.team_files import load_team
from touchline.agents.skills.looking import rough_direction
from touchline.agents.start import start_player
from touchline.agents.world.model import NOBODY, Possession
from touchline.agents.world.situation import judge_possession
from touchline.agents.world.speech import Topic, ball_field, listen, player_field, say
from touchline.runtime.game.geometry import direction, wrap
from touchline.runtime.game.modes import Call
from touchline.runtime.game.parameters import Rules
from touchline.runtime.game.percept import Speaker
from touchline.runtime.game.pitch import LEFT, NEUTRAL, PLAYERS
from touchline.runtime.jit.records import new_array

quick = settings(derandomize=True, max_examples=30, deadline=None)
points = st.builds(complex, st.floats(-50, 52), st.floats(-34, 34))
BOOK = playbook_of(Policy(load_team("hand-set")))[0]


def fresh_mind():
    mind = new_array(Mind)[0]
    start_player(mind, new_array(Rules)[0], LEFT, 2, False, Call.PLAY_ON, NEUTRAL)
    return mind


WORLD = fresh_mind().world


@quick
@given(st.integers(0, 2**32), st.integers(1, 11))
def test_marking_assignments_are_optimal(seed, rows):
    costs = np.minimum(np.random.default_rng(seed).normal(size=(rows, 11)), 0.0)
    space = new_array(Workspace)[0]
    space.costs.reshape(PLAYERS, PLAYERS)[:rows, :11] = costs
    assign(space, rows, 11)
    pairs = [(row, column) for column, row in enumerate(space.owners[:11]) if row != NOBODY]
    assert sorted(row for row, _ in pairs) == list(range(rows))
    assert sum(costs[pair] for pair in pairs) == pytest.approx(
        costs[linear_sum_assignment(costs)].sum()
    )


@quick
@given(points.filter(lambda ball: ball.real > -45))
def test_the_goalie_stands_on_the_bisector_of_the_posts(ball):
    spot = keeper_spot(WORLD, BOOK.tactics, ball)
    top, bottom = (
        wrap(direction(complex(-52.5, y) - ball) - direction(spot - ball)) for y in (-7.01, 7.01)
    )
    assert top == pytest.approx(-bottom, abs=1e-6)


def test_the_goalie_advances_as_we_attack():
    depths = [keeper_spot(WORLD, BOOK.tactics, complex(x, 0)).real for x in (-20, 10, 40)]
    assert depths[0] < depths[1] < depths[2]


def test_the_evaluator_follows_the_published_formula():
    genes = BOOK.evaluators[0].copy()
    genes.centre, genes.centre_from = 2.0, 10.0
    genes.actions[1] = (1.0, 3.0, 0.5, 50.0)
    expected = 2 * 17 / 34 + (22.5 + 52.5) / 105 + 3 * (50 - abs(30 - 17j)) / 50 + 0.5 * 0.4
    assert evaluate(genes, 1, 22.5 + 17j, 4.0) == pytest.approx(expected)
    genes.actions[1] = (0.0, 3.0, 0.0, 0.0)
    assert evaluate(genes, 1, 5 + 0j, 4.0) == 0.0


def overheard(text):
    mind = fresh_mind()
    speech, mind.percept.speech_count = mind.percept.speeches[0], 1
    speech.speaker, speech.unum, speech.length = Speaker.TEAMMATE, 7, len(text)
    speech.text[: len(text)] = text
    listen(mind.world, mind.percept)
    return mind.world


@quick
@given(points, st.complex_numbers(max_magnitude=3), points, st.integers(2, 10))
def test_a_called_pass_survives_ten_characters(ball, velocity, target, receiver):
    orders = new_array(Mind)[0].orders
    say(orders, Topic.PASS, ball_field(ball, velocity), player_field(receiver, target, 0))
    world = overheard(orders.speech[: orders.speech_length])
    assert abs(world.ball.pos - ball) < 0.07
    assert abs(world.ball.vel - velocity) < 0.04
    assert world.called_pass.receiver == receiver
    assert abs(world.called_pass.target - target) < 0.3


@pytest.mark.parametrize("text", [b"hello", b"(go left!)", b"3000000000"])
def test_foreign_speech_changes_no_belief(text):
    assert overheard(np.frombuffer(text, np.uint8)).ball.age > 100


def test_possession_outlasts_one_doubtful_cycle_but_not_two_clear_ones():
    world = fresh_mind().world
    world.ball.vel_age, world.race.mine = 0, 30

    def after(ours, theirs):
        world.race.mate_cycles, world.race.opponent_cycles = ours, theirs
        judge_possession(world)
        return world.possession

    assert [after(0, 9) for _ in range(3)][-1] == Possession.OURS
    assert after(4, 3) == Possession.OURS
    after(9, 0)
    assert after(9, 0) == Possession.THEIRS


@quick
@given(points.filter(lambda vector: abs(vector) > 1e-3))
def test_the_rough_direction_is_within_a_third_of_a_degree(vector):
    assert abs(wrap(rough_direction(vector) - direction(vector))) < 0.3
