"""The compiled side of the server in one record, since each argument of an entry costs time."""

from typing import Annotated

from touchline.arena.state import SEATS, Arena
from touchline.runtime.game.percept import Percept
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Byte, Record
from touchline.runtime.protocol.server.forms import TeamName
from touchline.runtime.protocol.text import END, Text

TRAINER = SEATS
CLIENTS = SEATS + 1
MAIL_BYTES = 1 << 19  # a cycle's datagrams for all clients need less than half of this
MAIL_MASK = MAIL_BYTES - 1  # proves an index not negative, so that copies go in blocks
# Bytes that no message holds: one follows each datagram, and one each client's datagrams.
NEXT_DATAGRAM, NEXT_CLIENT = 1, 2


class Desk(Record):
    arena: Arena
    names: Annotated[Array[TeamName], 2]
    public_names: Annotated[Array[TeamName], 2]  # as opponents see them
    eyes: Annotated[Array[Byte], CLIENTS]  # 1 for each coach or trainer who is watching
    percept: Percept
    text: Text
    mail_length: int
    mail: Annotated[Array[Byte], MAIL_BYTES]


@kernel
def mark_mail(desk: Desk, mark: int) -> None:
    if desk.mail_length < MAIL_BYTES:
        desk.mail[desk.mail_length] = mark
        desk.mail_length += 1


@kernel
def move_to_mail(desk: Desk) -> None:
    """Move the text to the end of the mail."""
    mail, chars, start = desk.mail, desk.text.chars, desk.mail_length
    length = min(desk.text.length, MAIL_BYTES - start)
    for index in range(length):
        mail[(start & MAIL_MASK) + index] = chars[index]
    desk.mail_length, desk.text.length = start + length, 0


@kernel
def post(desk: Desk) -> None:
    """Move the text to the mail as one datagram."""
    move_to_mail(desk)
    mark_mail(desk, END)
    mark_mail(desk, NEXT_DATAGRAM)


@kernel
def empty_mail(desk: Desk) -> None:
    desk.mail_length = desk.text.length = 0
