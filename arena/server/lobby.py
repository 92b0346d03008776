"""The three well-known ports, where players, coaches, the trainer and monitors ask to join."""

import re

from touchline.arena.server.desk import TRAINER
from touchline.arena.server.options import TEAM_NAME
from touchline.arena.server.players import clang_message
from touchline.arena.server.session import MONITOR, Session
from touchline.arena.server.venue import SIDES, Venue, team_at
from touchline.arena.setup import LATEST_VERSION, join_player
from touchline.arena.state import LEFT_COACH
from touchline.runtime.game.modes import Call
from touchline.runtime.game.percept import Card
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.protocol.client.referee import SIDE_LETTERS
from touchline.runtime.protocol.server.parameters import MONITOR_VERSION
from touchline.runtime.transport.interface import Address, Endpoint, Host

CLIENT_VERSIONS = range(14, LATEST_VERSION + 1)
MONITOR_VERSIONS = range(3, 6)
MAX_MONITORS = 16
MAX_REQUEST_BYTES = 256
MAX_COACH_NAME = 32  # letters of it that go into the names of logs

NUMBER = r"[-+]?\d{1,9}(?:\.\d*)?"
VERSION = re.compile(rf"\(version\s+({NUMBER})\s*\)")
PLAYER_INIT = re.compile(rf"\(init \s*({TEAM_NAME})(.*)", re.DOTALL)
PLAYER_DETAILS = re.compile(rf"[^(]*(?:(?:{VERSION.pattern}|\(goalie\))\s*)*(?:\).*|$)", re.DOTALL)
RECONNECT = re.compile(r"\(reconnect \s*(\S+)\s+([-+]?\d{1,9})")
MONITOR_INIT = re.compile(rf"\(dispinit\)|\s*\(\s*dispinit\s+version\s+({NUMBER})")
TRAINER_INIT = re.compile(r"\s*\(\s*init\b")
COACH_INIT = re.compile(rf"\(init\s*({TEAM_NAME})\s*([+-_a-z]*)\s*(?:{VERSION.pattern})?")


class Refused(Exception):
    """A request to join has failed. The argument is rcssserver's word for the cause."""


def _version(text: str | None, allowed: range, refusal: str) -> int:
    if text is None or int(float(text)) not in allowed:
        raise Refused(refusal)
    return int(float(text))


class Lobby:
    def __init__(self, venue: Venue, host: Host) -> None:
        self._venue, self._host = venue, host
        self._coach_has_been = [False, False]
        doors = {"port": self._admit, "coach_port": self._trainer, "olcoach_port": self._coach}
        self.doors = {
            host.open(int(venue.options[f"server::{name}"])): admit for name, admit in doors.items()
        }

    def receive(self, door: Endpoint) -> None:
        for datagram, peer in door.drain_from():
            known = (each for each in self._venue.sessions.values() if each.peer == peer)
            if session := next(known, None):
                session.tell("(error only_init_allowed_on_init_port)")
                continue
            request = datagram[:MAX_REQUEST_BYTES].partition(b"\0")[0]
            try:
                session = self.doors[door](request.decode("latin-1"), peer)
            except Refused as refusal:
                door.send_to(f"(error {refusal})\0".encode(), peer)
            else:
                if session.seat != MONITOR:
                    session.unlogged.append(request)
                    self._venue.log_commands(session)

    def _admit(self, request: str, peer: Address) -> Session:
        if monitor := MONITOR_INIT.match(request):
            return self._monitor(monitor[1], peer)
        if request.startswith("(init "):
            return self._player(request, peer)
        if request.startswith("(reconnect "):
            return self._returning_player(request, peer)
        raise Refused("unknown_command")

    def _open(self, peer: Address, seat: int, version: int, welcome: str) -> Session:
        """Start a session with `welcome`, which a monitor does not get, and the parameters."""
        venue = self._venue
        session = Session(self._host.open(), peer, seat, version)
        venue.sessions[session.endpoint] = session
        if seat == MONITOR:
            venue.monitors.append(session)
        else:
            venue.seats[seat] = session
            session.tell(welcome)
        for message in venue.parameters(MONITOR_VERSION if seat == MONITOR else version):
            session.send(message + b"\0")
        if 0 <= seat < TRAINER:
            for other, player in enumerate(venue.arena.players):
                if player.type_id != 0:
                    session.tell(venue.type_message(other, player.type_id, session))
        return session

    def _seat_player(self, peer: Address, seat: int, welcome: str) -> Session:
        venue, player = self._venue, self._venue.arena.players[seat]
        session = self._open(peer, seat, int(player.version), welcome)
        session.label = f"{venue.names[team_at(seat)]}_{player.unum}: ".encode()
        session.thinks = True
        if not player.synch_see:
            venue.legacy_viewers.add(session)
        return session

    def _player(self, request: str, peer: Address) -> Session:
        venue, init = self._venue, PLAYER_INIT.match(request)
        if init is None:
            raise Refused("illegal_teamname")
        name, details = init.groups()
        if not re.match(r"[\s()]", details):
            raise Refused("illegal_teamname_or_too_long_teamname")
        if not PLAYER_DETAILS.fullmatch(details):
            raise Refused("illegal_command_form")
        if name in (venue.options[f"server::fixed_teamname_{side}"] for side in "lr"):
            raise Refused("conflict_with_fixed_teamname")
        if name not in venue.names:
            if all(venue.names):
                raise Refused("no_more_team")
            venue.name_team(venue.names.index(""), name)
        team, goalie = venue.names.index(name), "(goalie)" in details
        full = "no_more_player_or_goalie_or_illegal_client_version"
        version = _version((VERSION.findall(details) or [None])[-1], CLIENT_VERSIONS, full)
        has_goalie = any(each.goalie and each.side == SIDES[team] for each in venue.arena.players)
        if venue.arena.squads[team].joined == TEAM_SIZE or (goalie and has_goalie):
            raise Refused(full)
        seat = join_player(venue.arena, SIDES[team], goalie, version)
        welcome = f"(init {SIDE_LETTERS[SIDES[team]]} {seat % TEAM_SIZE + 1} {venue.mode_word})"
        session = self._seat_player(peer, seat, welcome)
        if session not in venue.legacy_viewers:
            session.tell("(ok synch_see)")
        return session

    def _returning_player(self, request: str, peer: Address) -> Session:
        venue, asked = self._venue, RECONNECT.match(request)
        if venue.arena.mode == Call.PLAY_ON:
            raise Refused("cannot_reconnect_while_playon")
        if asked is None:
            raise Refused("illegal_command_form")
        team, unum = venue.team_named(asked[1]), int(asked[2])
        if team is None or not 1 <= unum <= venue.arena.squads[team].joined:
            raise Refused("no_such_team_or_player")
        seat = team * TEAM_SIZE + unum - 1
        player = venue.arena.players[seat]
        if player.card == Card.RED:
            raise Refused("red_carded_player")
        if earlier := venue.seats[seat]:  # it may have died unnoticed; the player stays in place
            place = player.pos
            venue.drop(earlier)
            player.pos = place
        player.present = True
        welcome = f"(reconnect {SIDE_LETTERS[SIDES[team]]} {venue.mode_word})"
        return self._seat_player(peer, seat, welcome)

    def _coach(self, request: str, peer: Address) -> Session:
        venue, init = self._venue, COACH_INIT.match(request)
        if init is None:
            raise Refused("illegal_command_form")
        team = venue.team_named(init[1])
        if team is None:
            raise Refused("no_such_team")
        seat = LEFT_COACH + team
        if self._coach_has_been[team]:
            raise Refused("already_have_coach" if venue.seats[seat] else "connection_failed")
        version = _version(init[3], CLIENT_VERSIONS, "illegal_client_version")
        self._coach_has_been[team] = True
        session = self._open(peer, seat, version, f"(init {SIDE_LETTERS[SIDES[team]]} ok)")
        session.label = f"{init[1]}_Coach: ".encode()
        venue.coach_names[team] = init[2][:MAX_COACH_NAME]
        session.listens = True
        for other in venue.clients(end=PLAYERS):
            if venue.arena.players[other.seat].clang_max != 0:
                session.tell(clang_message(venue, other.seat, session))
        return session

    def _trainer(self, request: str, peer: Address) -> Session:
        venue, init = self._venue, TRAINER_INIT.match(request)
        if not venue.admits_trainer:
            raise Refused("connected_offline_coach_without_coach_mode")
        if venue.seats[TRAINER]:
            raise Refused("already_have_offline_coach")
        if init is None:
            raise Refused("illegal_command_form")
        # A team name may come first. rcssserver would then fall back to protocol 3.
        asked = VERSION.search(request)
        version = _version(asked and asked[1], CLIENT_VERSIONS, "illegal_client_version")
        session = self._open(peer, TRAINER, version, "(init ok)")
        session.label = b"Coach: "
        return session

    def _monitor(self, asked: str | None, peer: Address) -> Session:
        limit = int(self._venue.options["server::max_monitors"])
        if len(self._venue.monitors) >= (min(limit, MAX_MONITORS) if limit > 0 else MAX_MONITORS):
            raise Refused("no_more_monitor")
        version = _version(asked, MONITOR_VERSIONS, "illegal_client_version")
        return self._open(peer, MONITOR, version, "")
