"""Everything that a client hears after the handshake, read into its `Percept`."""

import re
from collections import Counter

from touchline.runtime.game.modes import Call, is_offence, is_play_mode, is_shoot_out
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES
from touchline.runtime.game.percept import MAX_CALLS, MAX_TYPE_CHANGES, UNKNOWN, Percept, Team
from touchline.runtime.game.pitch import LEFT, RIGHT
from touchline.runtime.jit.records import Array, new_array
from touchline.runtime.protocol.client.handshake import Welcome
from touchline.runtime.protocol.client.names import MAX_NAME_BYTES
from touchline.runtime.protocol.client.reader import RARE, Reader, read_datagrams
from touchline.runtime.protocol.client.referee import Ruling, read_call

# The trainer hears the time second, the others first.
REFEREE = re.compile(rb"\(hear (?:(\d{1,9}) referee|referee (\d{1,9})) (.*)\)", re.DOTALL)
# The trainer is told the team's name; a team is not told its opponents' types.
TYPE_CHANGE = re.compile(rb"\(change_player_type (1[01]|[1-9])(?: (\d\d?))?\)")
TEAM_NAMES = re.compile(rb"\(ok team_names(?: \(team l ([!-~]+)\))?(?: \(team r ([!-~]+)\))?\)\n?")
COMPLAINT = re.compile(rb"\((?:error|warning) ([ -~]{1,80})\)")
OTHER = re.compile(rb"\([a-z_]+ .*\)\n?", re.DOTALL)
COMPILED_KINDS = re.compile(
    rb"\s*\((?:think\)|(?:sense_body|see|see_global|fullstate|ok look) "
    rb"|hear (?!\s*[-+]?\d*\s*referee ))"
)
MAX_KINDS_OF_COMPLAINT = 32
LATE_CALL_CYCLES = 3  # by when a call has come, if it ever will


class Listener:
    """Fills a percept, and keeps what the server says only once, which a restarted brain needs."""

    def __init__(self, welcome: Welcome, percepts: Array[Percept]) -> None:
        self.time = 0
        self.mode = read_call(welcome.mode.encode()) or Ruling(Call.BEFORE_KICK_OFF)
        self.goals = {LEFT: 0, RIGHT: 0}
        self.team_names = {welcome.side: welcome.team} if welcome.team else {}
        self.rulings: list[Ruling] = []  # those of the latest batch with `RARE` news
        self.ruling_time = 0  # of the latest
        self.complaints: Counter[str] = Counter()  # the server's errors and warnings
        self._mode_time: int | None = None  # unknown for the mode of the welcome
        self._lasting: dict[tuple[Call, int, int], tuple[int, Ruling]] = {}
        self._types: dict[tuple[Team, int], int] = {}
        self._percepts = percepts
        self._readers = new_array(Reader)
        self._readers[0].identity.side = welcome.side
        self._take_name(welcome.team.encode())

    @property
    def dropped(self) -> int:
        """How many datagrams were malformed or cut."""
        return int(self._readers[0].dropped)

    @property
    def clock_runs(self) -> bool:
        call = self.mode.call
        return call not in (Call.BEFORE_KICK_OFF, Call.TIME_OVER, Call.GOAL) and not is_offence(
            call
        )

    def read(self, datagrams: bytes) -> int:
        """Take in datagrams, which NULs separate. Returns the news, in the bits of `reader`."""
        news, self.time = read_datagrams(datagrams, self._readers, self._percepts)
        if news & RARE:
            self.rulings = []
            for datagram in datagrams.split(b"\0"):
                if datagram and not COMPILED_KINDS.match(datagram):
                    self._read_rare(datagram)
        return news

    def infer_lost_call(self, longest_set_play: float) -> None:
        """Take play to be on if the clock has run for longer than the mode allows."""
        call = self.mode.call
        if self._mode_time is None:
            self._mode_time = self.time
        if call is Call.PLAY_ON or is_shoot_out(call):
            return
        allowed = longest_set_play if self.clock_runs and call is not Call.DROP_BALL else 0
        if self.time - self._mode_time > allowed + LATE_CALL_CYCLES:
            self._note_ruling(self.time, Ruling(Call.PLAY_ON))

    def brief(self, percepts: Array[Percept]) -> None:
        """Fill `percepts` from now on, starting with the score, mode and player types so far."""
        self._percepts = percepts
        for (team, unum), type_id in self._types.items():
            self._add_change(team, unum, type_id)
        for time, ruling in [*self._lasting.values()][1 - MAX_CALLS :]:
            self._add_call(time, ruling)
        self._add_call(self.time, self.mode)

    def _read_rare(self, datagram: bytes) -> None:
        if found := REFEREE.fullmatch(datagram):
            # The coach hears the trainer's words as the referee's.
            if ruling := read_call(found[3]):
                self._note_ruling(int(found[1] or found[2]), ruling)
        elif (found := TYPE_CHANGE.fullmatch(datagram)) and int(found[2] or 0) < MAX_PLAYER_TYPES:
            team, type_id = (Team.OUR, int(found[2])) if found[2] else (Team.OPP, UNKNOWN)
            self._types[team, int(found[1])] = type_id
            self._add_change(team, int(found[1]), type_id)
        elif found := COMPLAINT.fullmatch(datagram):
            cause = found[1].decode()
            known = cause in self.complaints or len(self.complaints) < MAX_KINDS_OF_COMPLAINT
            self.complaints[cause if known else "other"] += 1
        elif found := TEAM_NAMES.fullmatch(datagram):
            names = dict(zip((LEFT, RIGHT), found.groups()))
            self.team_names = {side: name.decode() for side, name in names.items() if name}
            self._take_name(names[self._readers[0].identity.side] or b"")
        elif not OTHER.fullmatch(datagram):
            self._readers[0].dropped += 1

    def _note_ruling(self, time: int, ruling: Ruling) -> None:
        # A whistle may set the clock back by one; anything older was overtaken on the way.
        if is_play_mode(ruling.call) and time < (self._mode_time or 0) - 1:
            return
        self.rulings.append(ruling)
        self.ruling_time = time
        if is_play_mode(ruling.call):
            self.mode, self._mode_time = ruling, time
        if ruling.call is Call.GOAL:
            self.goals[ruling.side] = max(self.goals[ruling.side], ruling.number)
            self._lasting[ruling.call, ruling.side, 0] = time, ruling
        elif ruling.call in (Call.RED_CARD, Call.PENALTY_ONFIELD):
            self._lasting[ruling] = time, ruling
        self._add_call(time, ruling)

    def _add_call(self, time: int, ruling: Ruling) -> None:
        percept = self._percepts[0]
        if (count := percept.call_count) < MAX_CALLS:
            percept.calls[count] = (time, *ruling)  # type: ignore[call-overload]
            percept.call_count = count + 1

    def _add_change(self, team: Team, unum: int, type_id: int) -> None:
        percept = self._percepts[0]
        if (count := percept.change_count) < MAX_TYPE_CHANGES:
            percept.changes[count] = (team, unum, type_id)  # type: ignore[call-overload]
            percept.change_count = count + 1

    def _take_name(self, name: bytes) -> None:
        identity = self._readers[0].identity
        identity.name_length = min(len(name), MAX_NAME_BYTES)
        for index in range(identity.name_length):
            identity.name[index] = name[index]
