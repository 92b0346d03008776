import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.runtime.game.orders import Orders, Verb, order
from touchline.runtime.game.percept import Team, ViewWidth
from touchline.runtime.jit.records import new_array
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.protocol.client import commands, writer
from touchline.runtime.protocol.text import Text


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    warm_up([writer.__name__])


def orders_of(*given_commands, speech=b""):
    """Filled directly, as a careless policy might, without the checks of `order`."""
    orders = new_array(Orders)
    orders[0].count, orders[0].speech_length = len(given_commands), len(speech)
    orders[0].commands[: len(given_commands)] = list(given_commands)
    orders[0].speech[: len(speech)] = list(speech)
    return orders


def written(orders, done=False):
    texts = new_array(Text)
    length = writer.write_orders(orders, texts, done)
    return texts[0].chars[:length].tobytes()


@pytest.mark.parametrize(
    ("given_commands", "text"),
    [
        ([(Verb.DASH, 100, -0.5), (Verb.TURN_NECK, -30, 0)], "(dash 100 -0.5)(turn_neck -30)"),
        ([(Verb.DASH_LEFT, 1, 2), (Verb.DASH_RIGHT, 3, 4)], "(dash (l 1 2) (r 3 4))"),
        ([(Verb.DASH_RIGHT, 3, 4), (Verb.DASH_LEFT, 1, 2)], "(dash (r 3 4))(dash (l 1 2))"),
        ([(Verb.TURN, np.float32(0.25), 0), (Verb.KICK, 9, 8)], "(turn 0.25)(kick 9 8)"),
        ([(Verb.TACKLE, 5, 0), (Verb.TACKLE, 5, 1)], "(tackle 5)(tackle 5 on)"),
        ([(Verb.CATCH, 1, 0), (Verb.MOVE, -50, 0.01)], "(catch 1)(move -50 0.01)"),
        ([(Verb.CHANGE_VIEW, ViewWidth.NARROW, 0)], "(change_view narrow)"),
        ([(Verb.CHANGE_VIEW, ViewWidth.WIDE, 1)], "(change_view wide low)"),
        ([(Verb.CHANGE_FOCUS, 1, 2), (Verb.SAY, 0, 0)], '(change_focus 1 2)(say "a(1) b")'),
        ([(Verb.POINT_TO, 1, 2), (Verb.POINT_OFF, 0, 0)], "(pointto 1 2)(pointto off)"),
        ([(Verb.ATTENTION_TO, Team.OPP, 10)], "(attentionto opp 10)"),
        ([(Verb.ATTENTION_TO, 0, 0), (Verb.CLANG, 7, 8)], "(attentionto off)(clang (ver 7 8))"),
    ],
)
def test_every_command(given_commands, text):
    assert written(orders_of(*given_commands, speech=b"a(1) b")) == text.encode() + b"\0"


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf, 1e300])
def test_a_bad_number_never_reaches_the_wire_and_done_still_does(bad):
    orders = orders_of((Verb.DASH_LEFT, 1, 0), (Verb.DASH_RIGHT, bad, 0), (Verb.KICK, 1, bad))
    assert written(orders, done=True) == b"(dash (l 1 0))(done)\0"


def test_what_the_server_cannot_parse_is_left_out():
    unwritable = (Verb.SAY, 0, 0), (99, 0, 0), (Verb.CHANGE_VIEW, 7, 0)
    assert written(orders_of(*unwritable, speech=b'")(bye'), done=True) == b"(done)\0"
    assert written(orders_of()) == b""


@settings(derandomize=True, deadline=None, database=None)
@given(st.floats(-1e5, 1e5))
def test_the_text_holds_the_number_that_was_ordered(moment):
    orders = new_array(Orders)
    order(orders[0], Verb.TURN, moment, 0.0)
    assert float(written(orders)[len("(turn ") : -2]) == orders[0].commands[0].first


def test_a_coach_sends_one_command_to_a_datagram():
    orders = orders_of((Verb.CHANGE_PLAYER_TYPE, 2, 17), (Verb.SAY, 0, 0), speech=b"go")
    assert commands.coach_commands(orders[0]) == [
        b"(change_player_type 2 17)\0",
        b'(say (freeform "go"))\0',
    ]


def test_a_trainer_cannot_move_to_nowhere():
    with pytest.raises(ValueError, match="nan"):
        commands.move_ball(complex(math.nan, 0))
