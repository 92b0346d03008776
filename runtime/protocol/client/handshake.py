"""Joining a server: the request, its answer, and the parameters that follow."""

import functools
import math
import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import attrs

from touchline.runtime.errors import UserError
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES, Rules
from touchline.runtime.game.pitch import LEFT, NEUTRAL
from touchline.runtime.jit.records import new_array
from touchline.runtime.protocol.client.referee import SIDES, read_call

VERSIONS = (19, 18)  # in order of preference
TEAM_NAME = re.compile(r"[A-Za-z0-9+_-]{1,15}")
INIT_REPLY = re.compile(rb"\(init (?:ok|([lr]) (?:ok|(1[01]|[1-9]) (\w+)))\)\0?")
ERROR_REPLY = re.compile(rb"\(error (\w+)\)\0?")
# Cut between two values, such a message lacks its final bracket.
PARAMETERS = re.compile(rb"\((server_param|player_param|player_type) (\(.*\))\)\0?", re.DOTALL)
PARAMETER = re.compile(rb'\((\w+) ("[^"]*"|[^()" ]+)\)')
MAX_PARAMETER = 2.0**62

VERSION_REFUSALS = (
    "no_more_player_or_goalie_or_illegal_client_version",
    "illegal_client_version",
)
REFUSALS = {
    "no_more_team": "two other teams are on it already",
    "no_more_player_or_goalie_or_illegal_client_version": (
        "the team is full or has its goalie, or the server is older than version 18"
    ),
    "illegal_client_version": "the server is older than version 18",
    "only_init_allowed_on_init_port": "its first answer was lost on the way",
    "no_such_team": "no player of that team has joined",
    "already_have_coach": "the team has a coach already",
    "already_have_offline_coach": "it has a trainer already",
    "connected_offline_coach_without_coach_mode": "it needs server::coach_w_referee=true",
    "conflict_with_fixed_teamname": "the server reserves that team name",
}


class Post(StrEnum):
    """What a client joins as."""

    GOALIE = "goalie"
    PLAYER = "player"
    COACH = "coach"
    TRAINER = "trainer"


@attrs.frozen
class Welcome:
    """The server's answer to `init`. Only a player gets a number and the play mode."""

    post: Post
    team: str
    side: int = attrs.field(validator=attrs.validators.in_((-1, 0, 1)))
    unum: int = attrs.field(default=0, validator=attrs.validators.in_(range(12)))
    mode: str = "before_kick_off"


def check_team_name(name: str) -> None:
    if not TEAM_NAME.fullmatch(name):
        raise UserError(f"illegal team name {name!r}: use 1 to 15 letters, digits, +, - or _")


def init_request(post: Post, team: str, version: int) -> bytes:
    # A name in the trainer's request would silently select protocol version 3.
    name = "" if post is Post.TRAINER else f"{team} "
    goalie = " (goalie)" if post is Post.GOALIE else ""
    return f"(init {name}(version {version}){goalie})\0".encode()


def read_welcome(post: Post, team: str, datagram: bytes) -> Welcome | None:
    reply = INIT_REPLY.fullmatch(datagram)
    if reply is None:
        return None
    side, unum, mode = reply.groups()
    if post in (Post.COACH, Post.TRAINER):
        return Welcome(post, team, SIDES[side] if side else LEFT)
    if mode is None or read_call(mode) is None:
        return None
    return Welcome(post, team, SIDES.get(side, NEUTRAL), int(unum), mode.decode())


def read_refusal(datagram: bytes) -> str | None:
    reply = ERROR_REPLY.fullmatch(datagram)
    return reply[1].decode() if reply else None


class Parameters:
    """Gathers `server_param`, `player_param` and the `player_type`s into `rules`.

    The server tells every client the same, so a team makes up for one member's lost datagrams.
    """

    def __init__(self, datagrams: Iterable[bytes] = ()) -> None:
        self.rules = new_array(Rules)[0]
        self.datagrams: dict[tuple[bytes, int], bytes] = {}
        for datagram in datagrams:
            self.take(datagram)

    def take(self, datagram: bytes) -> bool:
        """Note `datagram`, and say whether it was a sound message of these kinds."""
        if datagram in self.datagrams.values():
            return True
        message = PARAMETERS.fullmatch(datagram)
        values = message and _read_values(message[2])
        if not message or not values:
            return False
        kind, type_id = message[1], int(values.get("id", 0))
        if not 0 <= type_id < MAX_PLAYER_TYPES:
            return False
        records = {b"server_param": self.rules.server, b"player_param": self.rules.player}
        record: Any = records.get(kind, self.rules.types[type_id])
        for name in values.keys() & record.dtype.names:
            record[name] = values[name]
        self.datagrams[kind, type_id] = datagram
        return True

    @property
    def complete(self) -> bool:
        types = range(min(self.rules.player.player_types, MAX_PLAYER_TYPES))
        wanted = [(b"server_param", 0), (b"player_param", 0), *((b"player_type", n) for n in types)]
        return all(key in self.datagrams for key in wanted)


@functools.lru_cache(maxsize=2 * MAX_PLAYER_TYPES)
def _read_values(pairs: bytes) -> dict[str, float] | None:
    """The numbers of `(name value)(name value)...`, or None if it is malformed."""
    if PARAMETER.sub(b"", pairs).strip():
        return None
    values = {}
    for name, text in PARAMETER.findall(pairs):
        if not text.startswith(b'"'):
            try:
                values[name.decode()] = float(text)
            except ValueError:
                return None
    sound = all(math.isfinite(value) and abs(value) < MAX_PARAMETER for value in values.values())
    return values if sound else None
