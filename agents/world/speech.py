"""What teammates tell each other in ten characters, and what the coach tells them.

A player's message is a 60-bit number, six bits to a character. It describes the cycle in which it
is heard. From the lowest bit: a check (2), the topic (2), then its fields.
"""

from enum import IntEnum

import numpy as np

from touchline.agents.world.ball import allow_for_touch, place_ball
from touchline.agents.world.game import set_type
from touchline.agents.world.model import NOBODY, OURS, World
from touchline.runtime.game.geometry import Vec, clamp, length
from touchline.runtime.game.orders import Orders, Verb, order
from touchline.runtime.game.percept import UNKNOWN, Percept, Speaker, Speech
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

ALPHABET = np.frombuffer(
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_*", np.uint8
)
DIGIT_OF = np.full(256, UNKNOWN)
DIGIT_OF[ALPHABET] = np.arange(len(ALPHABET))
MESSAGE_LENGTH = 10
CHARACTER_BITS, CHECK_BITS, TOPIC_BITS = 6, 2, 2
CHECK_MODULUS = 3

# A vector's field: the bits of each axis, and the largest size of each.
BALL_BITS, VELOCITY_BITS, SPOT_BITS = 10, 7, 8
PITCH_EXTENT, VELOCITY_EXTENT = complex(54.0, 35.0), complex(3.0, 3.0)
SLOT_BITS, AGE_BITS = 5, 1
PLAYER_BITS = SLOT_BITS + AGE_BITS + 2 * SPOT_BITS
BALL_STATE_BITS = 2 * (BALL_BITS + VELOCITY_BITS)

HEARD_VARIANCE = 0.004  # of the ball's velocity
HEARD_PLAYER_SLACK = 3.0  # m: a report that agrees this well leaves the heading as it is
TYPES_MARK = ord("T")  # the coach's message: this, then a digit of ALPHABET for each opponent


class Topic(IntEnum):
    BALL = 0  # the ball as seen, and a player
    OWN_BALL = 1  # the same from the player in control of it
    PASS = 2  # the ball as kicked, and the receiver with the place where he is to meet it
    PLAYERS = 3  # two players


@kernel
def _low(code: int, bits: int) -> int:
    return code & (1 << bits) - 1


@kernel
def _pack(vector: Vec, extent: Vec, bits: int) -> int:
    top = (1 << bits) - 2  # even, so that zero is exact
    x = int(clamp(0.5 + 0.5 * vector.real / extent.real, 0.0, 1.0) * top + 0.5)
    y = int(clamp(0.5 + 0.5 * vector.imag / extent.imag, 0.0, 1.0) * top + 0.5)
    return x | y << bits


@kernel
def _unpack(code: int, extent: Vec, bits: int) -> Vec:
    mask = (1 << bits) - 1
    x, y = (code & mask) / (mask - 1), (code >> bits & mask) / (mask - 1)
    return complex((2.0 * x - 1.0) * extent.real, (2.0 * y - 1.0) * extent.imag)


@kernel
def ball_field(pos: Vec, vel: Vec) -> int:
    velocity = _pack(vel, VELOCITY_EXTENT, VELOCITY_BITS)
    return _pack(pos, PITCH_EXTENT, BALL_BITS) | velocity << 2 * BALL_BITS


@kernel
def player_field(slot: int, pos: Vec, age: int) -> int:
    return slot | min(age, 1) << SLOT_BITS | _pack(pos, PITCH_EXTENT, SPOT_BITS) << SLOT_BITS + 1


@kernel
def say(orders: Orders, topic: int, first_field: int, player: int) -> None:
    """Order a message: a ball field or a player field, then a player field."""
    content = (player << BALL_STATE_BITS | first_field) << TOPIC_BITS | topic
    code = content << CHECK_BITS | content % CHECK_MODULUS
    for index in range(MESSAGE_LENGTH):
        orders.speech[index] = ALPHABET[_low(code >> CHARACTER_BITS * index, CHARACTER_BITS)]
    orders.speech_length = MESSAGE_LENGTH
    order(orders, Verb.SAY, 0.0, 0.0)


@kernel
def _decode(speech: Speech) -> int:
    """The content of a message, or UNKNOWN if it is not one of ours."""
    if speech.length != MESSAGE_LENGTH or not 1 <= speech.unum <= TEAM_SIZE:
        return UNKNOWN
    code = 0
    for index in range(MESSAGE_LENGTH):
        digit = int(DIGIT_OF[speech.text[index]])
        if digit == UNKNOWN:
            return UNKNOWN
        code |= digit << CHARACTER_BITS * index
    content = code >> CHECK_BITS
    return content if content % CHECK_MODULUS == _low(code, CHECK_BITS) else UNKNOWN


@kernel
def _read_player(field: int) -> tuple[int, Vec, int]:
    slot = _low(field, SLOT_BITS)
    pos = _unpack(field >> SLOT_BITS + AGE_BITS, PITCH_EXTENT, SPOT_BITS)
    return slot if slot < PLAYERS else NOBODY, pos, 1 + (field >> SLOT_BITS & 1)


@kernel
def _hear_player(world: World, field: int) -> None:
    slot, pos, age = _read_player(field)
    if slot != NOBODY and slot != world.me.slot and world.players[slot].age > age:
        player = world.players[slot]
        if length(pos - player.pos) > HEARD_PLAYER_SLACK:
            player.heading = 0j
        player.pos, player.vel, player.age, player.missing = pos, 0j, age, False


@kernel
def _hear_teammate(world: World, content: int) -> None:
    ball, topic = world.ball, _low(content, TOPIC_BITS)
    first, second = content >> TOPIC_BITS, content >> TOPIC_BITS + BALL_STATE_BITS
    if topic == Topic.PLAYERS:
        _hear_player(world, _low(first, PLAYER_BITS))
    elif topic != Topic.BALL or ball.vel_variance > HEARD_VARIANCE:
        vel = _unpack(first >> 2 * BALL_BITS, VELOCITY_EXTENT, VELOCITY_BITS)
        if not world.me.kickable:
            place_ball(ball, _unpack(first, PITCH_EXTENT, BALL_BITS), vel, HEARD_VARIANCE)
        if topic != Topic.BALL:
            ball.within_reach_of = NOBODY  # we have just been told what he did
            ball.last_touch = OURS
    if topic == Topic.PASS:
        called = world.called_pass
        called.receiver, called.target, _ = _read_player(second)
        called.tick = world.game.tick
    else:
        _hear_player(world, second)


@kernel
def listen(world: World, percept: Percept) -> None:
    for index in range(percept.speech_count):
        speech = percept.speeches[index]
        if speech.speaker == Speaker.TEAMMATE:
            content = _decode(speech)
            if content != UNKNOWN:
                _hear_teammate(world, content)
        elif speech.speaker == Speaker.OUR_COACH and speech.length == TEAM_SIZE + 1:
            for opponent in range(TEAM_SIZE if speech.text[0] == TYPES_MARK else 0):
                set_type(world, TEAM_SIZE + opponent, int(DIGIT_OF[speech.text[opponent + 1]]))
    allow_for_touch(world.ball)
