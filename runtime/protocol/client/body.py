"""Compiled reading of `sense_body`."""

from touchline.runtime.game.percept import Body, Card, ViewWidth
from touchline.runtime.game.pitch import NEUTRAL
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.client.names import read_side, read_unum
from touchline.runtime.protocol.text import Text, Word, accept, expect, read_int, read_number, word

VIEW_MODE, HIGH, LOW = word("(view_mode"), word("high"), word("low")
NARROW, NORMAL, WIDE = word("narrow"), word("normal"), word("wide")
STAMINA, SPEED, HEAD_ANGLE = word(") (stamina"), word(") (speed"), word(") (head_angle")
KICK, DASH, TURN, SAY = word(") (kick"), word(") (dash"), word(") (turn"), word(") (say")
TURN_NECK, CATCH, MOVE = word(") (turn_neck"), word(") (catch"), word(") (move")
CHANGE_VIEW, CHANGE_FOCUS = word(") (change_view"), word(") (change_focus")
ARM, EXPIRES, TARGET = word(") (arm (movable"), word(") (expires"), word(") (target")
COUNT, ATTENTION, NONE = word(") (count"), word(")) (focus (target"), word("none")
TACKLE, COLLISION = word(")) (tackle (expires"), word(")) (collision")
BALL, PLAYER, POST = word("(ball)"), word("(player)"), word("(post)")
FOUL, CARD, YELLOW, RED = word(") (foul (charged"), word(") (card"), word("yellow"), word("red")
FOCUS_POINT, ENDING = word(")) (focus_point"), word("))")


@kernel
def _int_after(text: Text, label: Word) -> int:
    expect(text, label)
    return read_int(text)


@kernel
def _number_after(text: Text, label: Word) -> float:
    expect(text, label)
    return read_number(text)


@kernel
def read_body(text: Text, body: Body) -> None:
    """What follows the time, to the end of the message."""
    expect(text, VIEW_MODE)
    body.low_quality = not accept(text, HIGH) and accept(text, LOW)
    if accept(text, NARROW):
        body.view_width = ViewWidth.NARROW.value
    elif accept(text, NORMAL):
        body.view_width = ViewWidth.NORMAL.value
    else:
        expect(text, WIDE)
        body.view_width = ViewWidth.WIDE.value
    body.stamina = _number_after(text, STAMINA)
    body.effort = read_number(text)
    body.capacity = read_number(text)
    body.speed = _number_after(text, SPEED)
    body.speed_dir = read_number(text)
    body.neck = _number_after(text, HEAD_ANGLE)

    counts = body.counts
    counts.kick = _int_after(text, KICK)
    counts.dash = _int_after(text, DASH)
    counts.turn = _int_after(text, TURN)
    counts.say = _int_after(text, SAY)
    counts.turn_neck = _int_after(text, TURN_NECK)
    counts.catch = _int_after(text, CATCH)
    counts.move = _int_after(text, MOVE)
    counts.change_view = _int_after(text, CHANGE_VIEW)
    counts.change_focus = _int_after(text, CHANGE_FOCUS)

    body.arm_movable = _int_after(text, ARM)
    body.arm_expires = _int_after(text, EXPIRES)
    body.arm_dist = _number_after(text, TARGET)
    body.arm_dir = read_number(text)
    counts.pointto = _int_after(text, COUNT)

    expect(text, ATTENTION)
    body.attention_side, body.attention_unum = NEUTRAL, 0
    if not accept(text, NONE):
        body.attention_side = read_side(text)
        body.attention_unum = read_unum(text)
    counts.attentionto = _int_after(text, COUNT)
    body.tackle_expires = _int_after(text, TACKLE)
    counts.tackle = _int_after(text, COUNT)

    expect(text, COLLISION)
    unhurt = accept(text, NONE)
    body.hit_ball = not unhurt and accept(text, BALL)
    body.hit_player = not unhurt and accept(text, PLAYER)
    body.hit_post = not unhurt and accept(text, POST)

    body.foul_charged = _int_after(text, FOUL)
    expect(text, CARD)
    if accept(text, NONE):
        body.card = Card.NONE.value
    elif accept(text, YELLOW):
        body.card = Card.YELLOW.value
    else:
        expect(text, RED)
        body.card = Card.RED.value
    body.focus_dist = _number_after(text, FOCUS_POINT)
    body.focus_dir = read_number(text)
    expect(text, ENDING)
