"""Compiled writing of a player's `sense_body`, `see` and `hear`, for protocols 14 to 19."""

import numpy as np

from touchline.runtime.game.percept import (
    NEAR_GOAL,
    Body,
    Card,
    SeenPlayer,
    Sight,
    Speaker,
    Speech,
    Team,
    ViewWidth,
)
from touchline.runtime.game.pitch import LANDMARK_NAMES, LANDMARKS, LINE_NAMES, NEUTRAL
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.protocol.server.forms import (
    NUMBER,
    TeamName,
    fill,
    put_letters,
    put_player_name,
    put_side,
)
from touchline.runtime.protocol.text import CLOSE, Text, put, put_char, word

BODY_START = word("(sense_body # (view_mode ")
HIGH, LOW = word("high "), word("low ")
NARROW, NORMAL, WIDE = word("narrow"), word("normal"), word("wide")
CONDITION = word(") (stamina # # #) (speed # #) (head_angle #)")
BODY_COUNTS = word(" (kick #) (dash #) (turn #) (say #)")
HEAD_COUNTS = word(" (turn_neck #) (catch #) (move #) (change_view #)")
FOCUS_COUNT = word(" (change_focus #)")
ARM_TIMES = word(" (arm (movable #) (expires #)")
ARM_TARGET, COUNT = word(" (target # #)"), word(" (count #))")
ATTENTION, NONE = word(" (focus (target "), word("none")
TACKLE = word(" (tackle (expires #) (count #)) (collision")
NO_HIT, BALL_HIT = word(" none"), word(" (ball)")
PLAYER_HIT, POST_HIT = word(" (player)"), word(" (post)")
FOUL = word(") (foul (charged #) (card ")
YELLOW, RED, CLOSE_TWO = word("yellow"), word("red"), word("))")
FOCUS_POINT = word(" (focus_point # #)")

SEE_START, TWO_NUMBERS, OBJECT = word("(see #"), word(" # #"), word(" (")
BALL, NEAR_BALL = word(" ((b)"), word(" ((B)")
FAR_PLAYER, NEAR_PLAYER = word("(p)"), word("(P)")
TACKLING, KICKING = word(" t"), word(" k")
# All the names of marks in one constant, with the place where each starts.
_MARKS = [f" (({name})" for name in ("G", "F", *LANDMARK_NAMES, *LINE_NAMES)]
MARK_LETTERS = word("".join(_MARKS))
MARK_STARTS = np.cumsum([0, *map(len, _MARKS)])

HEAR_START, SELF, OPPONENT = word("(hear #"), word(' self "'), word(' opp "')
TEAMMATE, HEAR_END = word(' our # "'), word('")')


@kernel
def put_view(text: Text, body: Body) -> None:
    put(text, LOW if body.low_quality else HIGH)
    if body.view_width == ViewWidth.NORMAL:
        put(text, NORMAL)
    else:
        put(text, NARROW if body.view_width == ViewWidth.NARROW else WIDE)


@kernel
def put_arm(text: Text, body: Body, dist: float, angle: float) -> None:
    fill(text, ARM_TIMES, (body.arm_movable, body.arm_expires))
    fill(text, ARM_TARGET, (dist, angle))
    fill(text, COUNT, (body.counts.pointto,))


@kernel
def write_body(text: Text, body: Body, with_focus: bool) -> None:
    counts = body.counts
    fill(text, BODY_START, (body.time,))
    put_view(text, body)
    condition = (body.stamina, body.effort, body.capacity, body.speed, body.speed_dir, body.neck)
    fill(text, CONDITION, condition)
    fill(text, BODY_COUNTS, (counts.kick, counts.dash, counts.turn, counts.say))
    fill(text, HEAD_COUNTS, (counts.turn_neck, counts.catch, counts.move, counts.change_view))
    if with_focus:
        fill(text, FOCUS_COUNT, (counts.change_focus,))
    put_arm(text, body, body.arm_dist, body.arm_dir)
    put(text, ATTENTION)
    if body.attention_side == NEUTRAL:
        put(text, NONE)
    else:
        put_side(text, body.attention_side)
        fill(text, NUMBER, (body.attention_unum,))
    put_char(text, CLOSE)
    fill(text, COUNT, (counts.attentionto,))
    fill(text, TACKLE, (body.tackle_expires, counts.tackle))
    if body.hit_ball:
        put(text, BALL_HIT)
    if body.hit_player:
        put(text, PLAYER_HIT)
    if body.hit_post:
        put(text, POST_HIT)
    if not (body.hit_ball or body.hit_player or body.hit_post):
        put(text, NO_HIT)
    fill(text, FOUL, (body.foul_charged,))
    put(text, NONE if body.card == Card.NONE else YELLOW if body.card == Card.YELLOW else RED)
    put(text, CLOSE_TWO)
    if with_focus:
        fill(text, FOCUS_POINT, (body.focus_dist, body.focus_dir))
    put_char(text, CLOSE)


@kernel
def _put_place(text: Text, place: tuple[float, float, bool, float, float], rough: bool) -> None:
    dist, angle, has_change, dist_change, dir_change = place
    if rough:
        fill(text, NUMBER, (angle,))
        return
    fill(text, TWO_NUMBERS, (dist, angle))
    if has_change:
        fill(text, TWO_NUMBERS, (dist_change, dir_change))


@kernel
def _put_details(text: Text, seen: SeenPlayer) -> None:
    if seen.has_change:
        fill(text, TWO_NUMBERS, (seen.body_dir, seen.face_dir))
    if seen.pointing:
        fill(text, NUMBER, (seen.point_dir,))
    if seen.tackling or seen.kicking:
        put(text, TACKLING if seen.tackling else KICKING)


@kernel
def _put_mark_name(text: Text, which: int) -> None:
    for index in range(MARK_STARTS[which - NEAR_GOAL], MARK_STARTS[which - NEAR_GOAL + 1]):
        put_char(text, MARK_LETTERS[index])


@kernel
def write_sight(text: Text, sight: Sight, ours: TeamName, theirs: TeamName, rough: bool) -> None:
    """A `rough` sight, of low quality, gives directions only."""
    fill(text, SEE_START, (sight.time,))
    for index in range(sight.mark_count):
        mark = sight.marks[index]
        _put_mark_name(text, mark.which)
        place = (mark.dist, mark.dir, mark.has_change, mark.dist_change, mark.dir_change)
        _put_place(text, place, rough)
        put_char(text, CLOSE)
    if sight.has_ball:
        ball = sight.ball
        put(text, BALL if ball.in_view else NEAR_BALL)
        place = (ball.dist, ball.dir, ball.has_change, ball.dist_change, ball.dir_change)
        _put_place(text, place, rough)
        put_char(text, CLOSE)
    for index in range(sight.player_count):
        seen = sight.players[index]
        put(text, OBJECT)
        if seen.team == Team.UNKNOWN:
            put(text, FAR_PLAYER if seen.in_view else NEAR_PLAYER)
        else:
            put_player_name(text, ours if seen.team == Team.OUR else theirs, seen.unum, seen.goalie)
        place = (seen.dist, seen.dir, seen.has_change, seen.dist_change, seen.dir_change)
        _put_place(text, place, rough)
        if not rough:
            _put_details(text, seen)
        put_char(text, CLOSE)
    for index in range(sight.line_count):
        line = sight.lines[index]
        _put_mark_name(text, LANDMARKS + line.which)
        _put_place(text, (line.dist, line.dir, line.has_change, 0.0, 0.0), rough)
        put_char(text, CLOSE)
    put_char(text, CLOSE)


@kernel
def write_speech(text: Text, time: int, speech: Speech) -> None:
    """What a player hears of himself or of another player."""
    fill(text, HEAR_START, (time,))
    if speech.speaker == Speaker.SELF:
        put(text, SELF)
    else:
        fill(text, NUMBER, (speech.dir,))
        if speech.speaker == Speaker.TEAMMATE:
            fill(text, TEAMMATE, (speech.unum,))
        else:
            put(text, OPPONENT)
    put_letters(text, speech.text, speech.length)
    put(text, HEAR_END)
