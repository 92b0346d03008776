"""The server as a state machine. It never waits and knows no clock; `shell` gives it both."""

from contextlib import ExitStack
from pathlib import Path

import attrs
import numpy as np

from touchline.arena.server.control import ILLEGAL_FORM
from touchline.arena.server.desk import NEXT_CLIENT, NEXT_DATAGRAM, TRAINER
from touchline.arena.server.display import Display
from touchline.arena.server.entries import (
    ALL_READ,
    take_commands,
    take_step,
    write_legacy_sights,
    write_senses,
)
from touchline.arena.server.lobby import Lobby
from touchline.arena.server.logs import LogFile, open_log
from touchline.arena.server.options import Options, complete_options
from touchline.arena.server.players import obey_player
from touchline.arena.server.session import MONITOR, PLAYER_ALLOWANCE, STAFF_ALLOWANCE, Session
from touchline.arena.server.staff import obey_staff
from touchline.arena.server.venue import Venue
from touchline.arena.setup import digest_text
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import PLAYERS
from touchline.runtime.protocol.client.commands import DONE, THINK
from touchline.runtime.protocol.text import MAX_DATAGRAM_BYTES
from touchline.runtime.transport.interface import MAX_DRAIN, Endpoint, Host

DATAGRAM_BREAK, CLIENT_BREAK = bytes([NEXT_DATAGRAM]), bytes([NEXT_CLIENT])
# After this many time-outs in a row a client is no longer waited for, until it says `(done)` again.
MAX_MISSED_CYCLES = 20


@attrs.frozen
class Result:
    names: tuple[str, str]
    goals: tuple[int, int]
    penalties: tuple[int, int]  # scored in a shoot-out
    cycles: int
    digest: str
    game_log: Path | None
    command_log: Path | None


class Server:
    """Opens its ports on `host`, and its logs, at once. `close` it in the end."""

    def __init__(self, host: Host, options: Options, seed: int, lockstep: bool = False) -> None:
        """In `lockstep` nothing that a client is told depends on the order of others' datagrams."""
        self.host = host
        self.options = options = complete_options(options)
        self.venue = venue = Venue(options, seed, lockstep)
        self.awaited = venue.awaited
        self.synchronous = bool(options["server::synch_mode"])
        self.mode = Call.BEFORE_KICK_OFF
        self._turn_order = np.asarray(venue.arena.turn_order)
        self._logged_end = False
        self._unprompted: list[Session] = []
        self._lobby = Lobby(venue, host)
        with ExitStack() as on_failure:
            venue.game_log = open_log(options, "game")
            if venue.game_log:
                on_failure.callback(venue.game_log.discard)
            venue.command_log = open_log(options, "text")
            on_failure.pop_all()
        self._display = Display(venue)

    @property
    def time(self) -> int:
        return self.venue.time

    def result(self) -> Result:
        """The match so far."""
        venue, (left, right) = self.venue, self.venue.arena.squads
        return Result(
            names=(venue.names[0], venue.names[1]),
            goals=(int(left.goals), int(right.goals)),
            penalties=(int(left.penalties_scored), int(right.penalties_scored)),
            cycles=venue.time,
            digest=digest_text(venue.arena),
            game_log=venue.game_log.path if venue.game_log else None,
            command_log=venue.command_log.path if venue.command_log else None,
        )

    def receive(self, endpoint: Endpoint) -> None:
        """Take the datagrams that wait at one of the host's endpoints."""
        session = self.venue.sessions.get(endpoint)
        if session is None:
            if endpoint in self._lobby.doors:
                self._lobby.receive(endpoint)
                self.venue.has_changed = True
            return
        # A player nearly always sends one datagram in a cycle.
        is_player = 0 <= session.seat < PLAYERS
        allowance = PLAYER_ALLOWANCE if is_player else STAFF_ALLOWANCE
        datagrams = endpoint.drain(1 if is_player else MAX_DRAIN)
        if endpoint.peer_gone:  # the system says so before it hands over his last datagrams
            datagrams += endpoint.drain()
        for datagram in datagrams:
            session.used += 1
            if session.used > allowance:  # a client that floods forfeits its cycle
                self.awaited.discard(session)
                continue
            if session.compression is not None:
                datagram = session.inflate(datagram)
            if not datagram or not session.open:
                continue
            if len(datagram) > MAX_DATAGRAM_BYTES or datagram[0] == 0:
                self.venue.reply(session, ILLEGAL_FORM)
                continue
            if datagram[-1] != 0:
                self.venue.reply(session, "(warning message_not_null_terminated)")
            if is_player:
                self._take_from_player(session, datagram)
            else:
                self._take_from_staff(session, datagram)
        if endpoint.peer_gone:
            self.venue.drop(session)

    def receive_all(self) -> None:
        for endpoint in self.host.poll():
            self.receive(endpoint)

    def _take_from_player(self, session: Session, datagram: bytes) -> None:
        venue = self.venue
        session.unlogged.append(datagram)
        while session.open and session.used <= PLAYER_ALLOWANCE:
            done, stop, said = take_commands(venue.desks, session.seat, datagram)
            if said:
                venue.overhear(session.seat, said)
            if done:
                venue.note_done(session)
            if stop == ALL_READ:
                return
            length = obey_player(venue, session, datagram[stop:].decode("latin-1"))
            if length is None:
                session.tell(ILLEGAL_FORM)
                return
            datagram = datagram[stop + length :]
            session.used += 1
        self.awaited.discard(session)

    def _take_from_staff(self, session: Session, datagram: bytes) -> None:
        if session.seat != MONITOR:
            session.unlogged.append(datagram)
            if datagram == DONE:
                self.venue.note_done(session)
                return
            self.venue.log_commands(session)  # before any call that it causes
        obey_staff(self.venue, session, datagram.partition(b"\0")[0].decode("latin-1"))

    def give_up_waiting(self) -> None:
        for session in self.awaited:
            session.missed_cycles += self.time > 0
        self.awaited.clear()

    def step(self, legacy_ticks: int = 0) -> None:
        """Play one cycle and tell everybody. In `synch_mode`, `awaited` then owe a `(done)`.

        `legacy_ticks` are the ticks of the old see timer that come before `(think)`.
        Online coaches get their `(think)` from `prompt_coaches`.
        """
        venue = self.venue
        if venue.at_step:
            for _, command in sorted(venue.at_step, key=lambda held: held[0]):
                command()
            venue.at_step.clear()
        self._notice_changes()
        was_waiting, earlier_stop = self.mode == Call.BEFORE_KICK_OFF, venue.stopped
        time, stopped, has_news = take_step(venue.desks)
        self._log_cycle()
        venue.time, venue.stopped = time, stopped
        if has_news:
            venue.announce(earlier_stop + (earlier_stop > 0))
            self._notice_changes()
        unlogged = was_waiting or self.mode == Call.BEFORE_KICK_OFF or self._logged_end
        self._logged_end = self.mode == Call.TIME_OVER
        self._display.show(not unlogged)
        for monitor in venue.monitors:
            monitor.used = 0

        blocks = self._blocks(write_senses(venue.desks))
        if venue.trainer_speech:
            self._add_trainer_speech(blocks)
        for _ in range(legacy_ticks if venue.legacy_viewers else 0):
            for seat, block in enumerate(self._blocks(write_legacy_sights(venue.desks))):
                blocks[seat] += block
        self._deliver(blocks)

    def prompt_coaches(self) -> None:
        """Coaches prompted after the players have answered decide knowing what those said."""
        for session in self._unprompted:
            if session.open and session.thinks:
                session.send(THINK)
                self._await(session)
        self._unprompted.clear()

    def tick_legacy_see(self) -> None:
        """In real time, call this four times per `send_step` while there are `legacy_viewers`."""
        blocks = self._blocks(write_legacy_sights(self.venue.desks))
        for session, block in zip(self.venue.seats, blocks):
            if session and block:
                session.send(block.removesuffix(DATAGRAM_BREAK))

    def close(self) -> None:
        """Finish the logs. The host stays open, so that the last datagrams can still be read."""
        with ExitStack() as closing:
            logs: list[LogFile | None] = [self.venue.game_log, self.venue.command_log]
            for log in filter(None, logs):
                closing.callback(log.close, self._display.title())
            self._display.finish()

    def _notice_changes(self) -> None:
        if self.venue.has_changed:
            self.venue.has_changed = False
            self.mode = Call(self.venue.arena.mode)
            self._display.refresh()

    def _log_cycle(self) -> None:
        """Log the datagrams in the order in which their commands ran."""
        seats = self.venue.seats
        players = map(seats.__getitem__, self._turn_order.tolist())
        self.venue.log_commands(*filter(None, (*seats[PLAYERS:], *players)))

    def _blocks(self, mail_length: int) -> list[bytes]:
        """The desk's mail, by seat."""
        return self.venue.mail(mail_length).split(CLIENT_BREAK)

    def _add_trainer_speech(self, blocks: list[bytes]) -> None:
        """It comes after each player's `sense_body`."""
        heard = (f'(hear {self.time} coach "{words}")\0' for words in self.venue.trainer_speech)
        extra = b"".join(DATAGRAM_BREAK + message.encode() for message in heard) + DATAGRAM_BREAK
        for seat in range(PLAYERS):
            blocks[seat] = blocks[seat].replace(DATAGRAM_BREAK, extra, 1)
        self.venue.trainer_speech.clear()

    def _await(self, session: Session) -> None:
        if session.missed_cycles < MAX_MISSED_CYCLES:
            self.awaited.add(session)

    def _deliver(self, blocks: list[bytes]) -> None:
        for session, block in zip(self.venue.seats, blocks):
            if session is None:
                continue
            session.used = 0
            datagrams = block.split(DATAGRAM_BREAK)  # the last is empty
            if not (self.synchronous and session.thinks):
                datagrams.pop()
            elif PLAYERS <= session.seat < TRAINER:
                datagrams.pop()
                self._unprompted.append(session)
            else:
                datagrams[-1] = THINK
                self._await(session)
            session.send_all(datagrams)
            if session.endpoint.peer_gone:
                self.receive(session.endpoint)  # which drops him
