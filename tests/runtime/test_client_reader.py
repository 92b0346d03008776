import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.runtime.game.modes import Call
from touchline.runtime.game.percept import NEAR_FLAG, UNKNOWN, Card, Percept, Speaker, Team
from touchline.runtime.game.pitch import LANDMARK_NAMES, LEFT, LINE_NAMES, RIGHT
from touchline.runtime.jit.records import new_array
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.protocol.client import reader
from touchline.runtime.protocol.client.handshake import Parameters, Post, Welcome
from touchline.runtime.protocol.client.listener import Listener

# In the forms that rcssserver 19 sends.
BODY = (
    b"(sense_body 7 (view_mode high wide) (stamina 7539.39 0.863719 106522) (speed 0.27 -63) "
    b"(head_angle -65) (kick 1) (dash 375) (turn 278) (say 106) (turn_neck 657) (catch 0) (move 3) "
    b"(change_view 30) (change_focus 2) (arm (movable 4) (expires 19) (target 5.5 12) (count 1)) "
    b"(focus (target r 2) (count 514)) (tackle (expires 9) (count 6)) (collision (ball) (post)) "
    b"(foul (charged 3) (card yellow)) (focus_point 1.5 -20))"
)
SEE = (
    b"(see 7 ((f c) 10 0 -0 0.4) ((f t r 10) 43.8 -63) ((g r) 62.8 0) ((F) 1.2 170) "
    b'((b) 10 1 0.2 -3) ((p "A" 2) 6 9 0.1 0.2 30 31 -6 t) ((p "AB" 1 goalie) 20.1 -3 0 0 5 6 k) '
    b'((p "AB") 40.4 8 77) ((p) 60 2) ((P) 2 -150) ((l r) 62.8 90))'
)
GLOBAL = (
    b'(see_global 7 ((g r) 52.5 0) ((g l) -52.5 0) ((b) 1 2 5.14352e-17 -0) ((p "A" 2) -4 1 0 0.5 '
    b'30 0 -8 t y) ((p "AB" 1 goalie) 9.39221 -1.04358 0 0 -179 90))'
)
FULLSTATE = (
    b"(fullstate 7 (pmode play_on) (vmode high wide) (count 0 0 0 0 1 0 1 1 0) (arm (movable 0) "
    b"(expires 0) (target 0 0) (count 0)) (score 0 0) ((b) 3 0 0 0) ((p l 2 3) -4 1 0 0 30 0 "
    b"4.02076 -0.664391 (focus_point 0 0) (stamina 8000 0.957889 1 130600) k) ((p r 1 g 4) 9.39221 "
    b"-1.04358 0 0 0 0 (focus_point 0 0) (stamina 7000 0.969237 1 130000) f r))"
)
SPEECH = b'(hear 7 -12 our 2 "a) (b")'
CALL = b"(hear 7 referee goal_r_12)"
CHANGE = b"(change_player_type 2 13)"
MESSAGES = [BODY, SEE, GLOBAL, FULLSTATE, SPEECH, CALL, CHANGE]


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    warm_up([reader.__name__])


def hearing(*datagrams, side=LEFT):
    percepts = new_array(Percept)
    listener = Listener(Welcome(Post.PLAYER, "A", side, 5), percepts)
    listener.read(b"\0\0".join(datagrams))
    return listener, percepts[0]


def meaning(percept):
    """Everything in a percept but what lies beyond a count or behind a false flag."""
    parts = ("body", "sight", "snapshot")
    lists = {"calls": "call_count", "speeches": "speech_count", "changes": "change_count"}
    held = [percept[part].tobytes() if percept[f"has_{part}"] else None for part in parts]
    return held + [percept[name][: percept[count]].tobytes() for name, count in lists.items()]


def test_sense_body():
    counts = (1, 375, 278, 106, 657, 0, 3, 30, 2, 1, 514, 6)
    assert hearing(BODY)[1].body.item() == (
        *(7, 3, False, 7539.39, 0.863719, 106522, 0.27, -63, -65, counts),
        *(4, 19, 5.5, 12, RIGHT, 2, 9, True, False, True, 3, Card.YELLOW, 1.5, -20),
    )


def test_see():
    sight = hearing(SEE)[1].sight
    index = LANDMARK_NAMES.index
    assert sight.marks[: sight.mark_count].tolist() == [
        (index("f c"), 10, 0, True, 0, 0.4),
        (index("f t r 10"), 43.8, -63, False, 0, 0),
        (index("g r"), 62.8, 0, False, 0, 0),
        (NEAR_FLAG, 1.2, 170, False, 0, 0),
    ]
    assert sight.ball.item() == (True, 10, 1, True, 0.2, -3)
    assert sight.players[: sight.player_count].tolist() == [
        (True, Team.OUR, 2, False, 6, 9, True, 0.1, 0.2, 30, 31, True, -6, True, False),
        (True, Team.OPP, 1, True, 20.1, -3, True, 0, 0, 5, 6, False, 0, False, True),
        (True, Team.OPP, 0, False, 40.4, 8, False, 0, 0, 0, 0, True, 77, False, False),
        (True, Team.UNKNOWN, 0, False, 60, 2, False, 0, 0, 0, 0, False, 0, False, False),
        (False, Team.UNKNOWN, 0, False, 2, -150, False, 0, 0, 0, 0, False, 0, False, False),
    ]
    assert sight.lines[: sight.line_count].tolist() == [
        (LINE_NAMES.index("l r"), 62.8, 90, False, 0, 0)
    ]


@pytest.mark.parametrize(("side", "ours", "theirs"), [(LEFT, 1, 11), (RIGHT, 12, 0)])
def test_see_global_puts_the_left_team_first(side, ours, theirs):
    snapshot = hearing(GLOBAL, side=side)[1].snapshot
    assert np.flatnonzero(snapshot.players["present"]).tolist() == sorted([ours, theirs])
    mate = snapshot.players[ours]
    assert (mate.pos, mate.vel, mate.point_dir) == (-4 + 1j, 0.5j, -8)
    assert (mate.tackling, mate.card, snapshot.players[theirs].goalie) == (True, Card.YELLOW, True)
    assert snapshot.ball_vel == pytest.approx(5.14352e-17, abs=1e-25)


def test_fullstate():
    left, right = hearing(FULLSTATE)[1].snapshot.players[[1, 11]]
    assert (left.type_id, left.point_dir, left.effort, left.kicking) == (3, -0.664391, 0.957889, 1)
    assert (right.goalie, right.stamina, right.fouled, right.card) == (1, 7000, 1, Card.RED)


@pytest.mark.parametrize(
    ("datagram", "speaker", "words"),
    [
        (SPEECH, Speaker.TEAMMATE, b"a) (b"),
        (b'(hear 7 3 opp "(think)")', Speaker.OPPONENT, b"(think)"),
        (b'(hear 7 self ")")', Speaker.SELF, b")"),
        (b'(hear 7 coach "referee time_over")', Speaker.TRAINER, b"referee time_over"),
        (b'(hear 7 online_coach_left (freeform "x (1)"))', Speaker.OUR_COACH, b"x (1)"),
        (b'(hear 7 online_coach_right (freeform ""))', Speaker.OPP_COACH, b""),
        (b'(hear 7 (p "AB" 1 goalie) "hi")', Speaker.OPPONENT, b"hi"),
    ],
)
def test_quoted_words_stay_words(datagram, speaker, words):
    listener, percept = hearing(datagram)
    (speech,) = percept.speeches[: percept.speech_count]
    assert (speech.speaker, speech.text[: speech.length].tobytes()) == (speaker, words)
    assert (listener.dropped, percept.call_count) == (0, 0)


def test_rare_messages():
    trainers_form, opponents = b"(hear referee 9 kick_off_l)", b"(change_player_type 4)"
    listener, percept = hearing(CALL, trainers_form, CHANGE, opponents, b"(error unknown_command)")
    assert percept.calls[:2].tolist() == [(7, Call.GOAL, RIGHT, 12), (9, Call.KICK_OFF, LEFT, 0)]
    assert percept.changes[:2].tolist() == [(Team.OUR, 2, 13), (Team.OPP, 4, UNKNOWN)]
    assert listener.goals == {LEFT: 0, RIGHT: 12}
    assert listener.complaints == {"unknown_command": 1}


@pytest.mark.parametrize("message", MESSAGES, ids=lambda message: message[1:12].decode())
@pytest.mark.parametrize("before", [[], MESSAGES], ids=["empty", "full"])
def test_a_cut_datagram_is_dropped_whole_and_counted(message, before):
    listener, percept = hearing(*before)
    intact = meaning(percept)
    for length in range(1, len(message)):
        listener.read(message[:length].replace(b"0", b"1"))
        assert (listener.dropped, meaning(percept)) == (length, intact)


def test_an_oversized_or_crowded_datagram_is_dropped():
    listener, percept = hearing(
        b"(see 7" + b" " * 9000 + b")", b"(see 7" + b" ((p) 1 2)" * 23 + b")"
    )
    assert (listener.dropped, percept.has_sight) == (2, False)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(MESSAGES), st.integers(0, 500), st.integers(0, 9), st.binary(max_size=6))
def test_a_damaged_datagram_changes_nothing_unless_it_reads(message, at, cut, junk):
    listener, percept = hearing(*MESSAGES)
    intact = meaning(percept)
    listener.read(message[:at] + junk.replace(b"\0", b"9e9") + message[at + cut :])
    assert not listener.dropped or meaning(percept) == intact
    assert np.isfinite(percept.sight.marks["dist"]).all()


def test_what_was_overtaken_on_the_way_is_ignored():
    late_call, call = b"(hear 3 referee kick_in_l)", b"(hear 6 referee play_on)"
    listener, percept = hearing(call, late_call, BODY, SEE.replace(b"see 7", b"see 6"))
    assert (percept.has_body, percept.has_sight, listener.mode.call) == (True, False, Call.PLAY_ON)


@pytest.mark.parametrize(("word", "patience"), [(b"offside_l", 3), (b"kick_in_r", 103)])
def test_a_running_clock_tells_of_a_lost_call(word, patience):
    listener, _ = hearing(b"(hear 7 referee %s)" % word)
    for time in (7 + patience, 8 + patience):
        assert listener.mode.word == word.decode()
        listener.read(BODY.replace(b"sense_body 7", b"sense_body %d" % time))
        listener.infer_lost_call(100)
    assert listener.mode.call is Call.PLAY_ON


def test_a_fresh_brain_is_told_the_score_the_mode_and_the_types():
    listener, _ = hearing(CALL, CHANGE, b"(hear 8 referee corner_kick_l)")
    fresh = new_array(Percept)
    listener.brief(fresh)
    calls = fresh[0].calls[: fresh[0].call_count][["call", "side", "number"]].tolist()
    assert calls == [(Call.GOAL, RIGHT, 12), (Call.CORNER_KICK, LEFT, 0)]
    assert fresh[0].changes[0].item() == (Team.OUR, 2, 13)


def test_parameters_come_from_the_server():
    server = b'(server_param (ball_decay 0.9)(game_log_dir "./a (1)")(synch_mode 1)(novel 3))\0'
    parameters = Parameters([server, b"(player_param (player_types 1))\0"])
    assert (parameters.rules.server.ball_decay, parameters.rules.server.synch_mode) == (0.9, True)
    kind = b"(player_type (id 0)(kick_rand 0.05)(effort_max 0.9))"
    for length in range(len(kind)):
        assert not parameters.take(kind[:length])
    assert not parameters.take(kind.replace(b"0.05", b"nan"))
    assert not parameters.complete
    assert parameters.take(kind)
    assert parameters.complete
    assert parameters.rules.types[0].kick_rand == 0.05
