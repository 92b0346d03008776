"""What the parts of the server share: the arena, its clients, and the telling of its rare news."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, cast

import numpy as np

from touchline.arena.senses.news import understands_coach
from touchline.arena.server.desk import CLIENTS, TRAINER, Desk
from touchline.arena.server.entries import settle_now
from touchline.arena.server.logs import LogFile
from touchline.arena.server.options import OUTSIDE_RULES, RULE_DEFAULTS, Options
from touchline.arena.server.session import MONITOR, Session
from touchline.arena.setup import Settings, new_arena
from touchline.arena.squads import leave_pitch
from touchline.arena.state import LEFT_COACH, MAX_COACH_MESSAGES, Words, team_of
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import LEFT, PLAYERS, RIGHT, TEAM_SIZE
from touchline.runtime.jit.records import new_array
from touchline.runtime.protocol.client.referee import SIDE_LETTERS, Ruling
from touchline.runtime.protocol.server.calls import call_word
from touchline.runtime.protocol.server.parameters import parameter_messages
from touchline.runtime.transport.interface import Endpoint

SIDES = (LEFT, RIGHT)  # by team
COACH_VOICES = ("online_coach_left", "online_coach_right")
# The command log has one line for each datagram, whatever bytes that holds.
ONE_LINE = bytes(code if 32 <= code < 127 else 32 for code in range(256))


def team_at(seat: int) -> int:
    """The team of a player's or an online coach's seat."""
    return seat // TEAM_SIZE if seat < PLAYERS else seat - LEFT_COACH


def _text(words: Words) -> str:
    return np.asarray(words.text)[: words.length].tobytes().decode()


class Venue:
    def __init__(self, options: Options, seed: int, lockstep: bool) -> None:
        self.options, self._lockstep = options, lockstep
        self.desks = new_array(Desk)
        self.desk = self.desks[0]
        settings = cast(Settings, {name: options[name] for name in RULE_DEFAULTS})
        cast(Any, self.desks)["arena"] = new_arena(seed, settings)
        self.arena = self.desk.arena
        self._mail = np.asarray(self.desk.mail).data
        self._speeches = [np.asarray(orders.speech).data for orders in self.arena.orders]
        self._goalies = np.asarray(self.arena.players)["goalie"]
        self.time = self.stopped = 0
        self.admits_trainer = bool(options["server::coach"] or options["server::coach_w_referee"])

        self.names = ["", ""]
        self.coach_names = ["", ""]
        self.seats: list[Session | None] = [None] * CLIENTS
        self.monitors: list[Session] = []
        self.sessions: dict[Endpoint, Session] = {}
        self.awaited: set[Session] = set()  # those who still owe this cycle's `(done)`
        self.legacy_viewers: set[Session] = set()
        self.at_step: list[tuple[int, Callable[[], None]]] = []  # deferred work, with its seat
        self.has_changed = True  # the play mode, the score or a team's name may have
        self.trainer_speech: list[str] = []
        self.graphics: dict[tuple[int, int, int], str] = {}
        self.game_log: LogFile | None = None
        self.command_log: LogFile | None = None
        self.parameters = functools.cache(self._parameters)

    def _parameters(self, version: int) -> list[bytes]:
        others = {name: cast(str | int, self.options[f"server::{name}"]) for name in OUTSIDE_RULES}
        return parameter_messages(self.arena.rules, others, version)

    def mail(self, length: int) -> bytes:
        """What an entry has just written."""
        return bytes(self._mail[:length])

    def clients(self, first: int = 0, end: int = CLIENTS) -> Iterator[Session]:
        return (session for session in self.seats[first:end] if session is not None)

    def name_team(self, team: int, name: str) -> None:
        self.names[team] = name
        records = (self.desk.names[team], self.desk.public_names[team])
        for record, text in zip(records, (name, self.public_name(team))):
            record.length = len(text)
            np.asarray(record.letters)[: len(text)] = list(text.encode())

    def public_name(self, team: int) -> str:
        fixed = self.options[f"server::fixed_teamname_{SIDE_LETTERS[SIDES[team]]}"]
        return str(fixed) or self.names[team]

    def team_named(self, name: str) -> int | None:
        return self.names.index(name) if name and name in self.names else None

    @property
    def mode_word(self) -> str:
        return Ruling(Call(self.arena.mode), self.arena.mode_side).word

    def drop(self, session: Session) -> None:
        """End a session. Its player leaves the pitch."""
        if not session.open:
            return
        session.close()
        del self.sessions[session.endpoint]
        self.awaited.discard(session)
        self.legacy_viewers.discard(session)
        if session.seat == MONITOR:
            self.monitors.remove(session)
            return
        self.log_commands(session)
        self.seats[session.seat] = None
        self.desk.eyes[session.seat] = False
        if session.seat < PLAYERS:
            leave_pitch(self.arena, session.seat)

    def log_commands(self, *sessions: Session) -> None:
        """Write down what `sessions` have sent since this was last done."""
        if self.command_log:
            start = b"%d,%d\tRecv " % (self.time, self.stopped)
            lines = [
                start + session.label + datagram.translate(ONE_LINE, b"\0") + b"\n"
                for session in sessions
                for datagram in session.unlogged
            ]
            self.command_log.write(b"".join(lines))
        for session in sessions:
            session.unlogged.clear()

    def note_done(self, session: Session) -> None:
        session.missed_cycles = 0
        self.awaited.discard(session)

    def reply(self, session: Session, message: str) -> None:
        """Monitors get everything but parameters and frames inside a `msg`."""
        session.tell(self._wrapped(message.strip()) if session.seat == MONITOR else message)

    def _wrapped(self, message: str) -> str:
        return f'(msg {self.time} 1 "{message}")'

    def log_message(self, message: str) -> None:
        if self.game_log:
            self.game_log.write(f"{self._wrapped(message)}\n".encode())

    def listening_trainer(self) -> Session | None:
        trainer = self.seats[TRAINER]
        return trainer if trainer and trainer.listens else None

    def set_speech(self, seat: int, words: str) -> None:
        self.arena.orders[seat].speech_length = len(words)
        self._speeches[seat][: len(words)] = words.encode()

    def overhear(self, seat: int, length: int) -> None:
        """Let coaches and the trainer hear the speech in a player's orders.

        It goes out at once, since librcsc's coach heeds only what it hears in the same cycle.
        """
        relay = functools.partial(self._relay, seat, str(self._speeches[seat][:length], "ascii"))
        if self._lockstep:
            self.at_step.append((seat, relay))
        else:
            relay()

    def _relay(self, seat: int, words: str) -> None:
        for listener in self.seats[PLAYERS:]:
            if listener and listener.listens:
                listener.tell(f'(hear {self.time} {self.player_name(seat, listener)} "{words}")')

    def team_name(self, team: int, listener: Session) -> str:
        own = listener.seat == TRAINER or team_at(listener.seat) == team
        return self.names[team] if own else self.public_name(team)

    def player_name(self, seat: int, listener: Session) -> str:
        name, goalie = self.team_name(team_at(seat), listener), self._goalies[seat]
        return f'(p "{name}" {seat % TEAM_SIZE + 1}{" goalie" if goalie else ""})'

    def intervened(self) -> None:
        """Complete a change that somebody made to the arena between two steps."""
        settle_now(self.desks)
        self.announce()

    def announce(self, earlier_stop: int = 0) -> None:
        """Send the calls, changes of type and coaches' messages, and take them off the news.

        `earlier_stop` is the count of stopped cycles for calls made before the clock last moved.
        """
        news, self.has_changed = self.arena.news, True
        for index in range(news.change_count):
            self._announce_type(int(news.changes[index].seat), news.changes[index].type_id)
        for index in range(news.call_count):
            call = news.calls[index]
            stopped = self.stopped if call.time == self.time else earlier_stop
            self._announce_call(call.time, stopped, call_word(call.call, call.side, call.number))
            if call.call == Call.RED_CARD and (
                session := self.seats[team_of(call.side) * TEAM_SIZE + call.number - 1]
            ):
                self.drop(session)
        news.call_count = news.change_count = 0
        for team, squad in enumerate(self.arena.squads):
            for count in range(squad.messages_heard, squad.messages_due):
                self._announce_freeform(team, squad.messages[count % MAX_COACH_MESSAGES])
            squad.messages_heard = squad.messages_due

    def type_message(self, seat: int, type_id: int, listener: Session) -> str:
        ours = team_at(listener.seat) == team_at(seat)
        return f"(change_player_type {seat % TEAM_SIZE + 1}{f' {type_id}' if ours else ''})"

    def _announce_type(self, seat: int, type_id: int) -> None:
        for session in self.clients(end=TRAINER):
            session.tell(self.type_message(seat, type_id, session))
        side, unum = SIDE_LETTERS[SIDES[team_at(seat)]], seat % TEAM_SIZE + 1
        for monitor in self.monitors:
            self.reply(monitor, f"(change_player_type {side} {unum} {type_id})")

    def _announce_call(self, time: int, stopped: int, word: str) -> None:
        for session in self.clients(end=TRAINER):
            session.tell(f"(hear {time} referee {word})")
        if trainer := self.listening_trainer():
            trainer.tell(f"(hear referee {time} {word})")
        if self.command_log:
            self.command_log.write(f"{time},{stopped}\t(referee {word})\n".encode())

    def _announce_freeform(self, team: int, words: Words) -> None:
        start, message = f"(hear {words.time} {COACH_VOICES[team]}", f'(freeform "{_text(words)}")'
        for session in self.clients(team * TEAM_SIZE, (team + 1) * TEAM_SIZE):
            understood = understands_coach(self.arena.players[session.seat])
            session.tell(f"{start} {message if understood else '(unsupported_clang)'})")
        if trainer := self.listening_trainer():
            trainer.tell(f'{start} "{message}")')
