"""Runs a set of actors as tasks of one trio loop, from kick-off to the last goodbye."""

import contextlib
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, StrEnum, auto

import trio

from touchline.runtime.actors.actor import Actor
from touchline.runtime.actors.bus import Bus
from touchline.runtime.actors.shell import DATAGRAMS, Crash, Shell
from touchline.runtime.protocol.client.commands import THINK
from touchline.runtime.recording.recorder import Recorder
from touchline.runtime.transport.interface import Endpoint, Host

# All in seconds.
SERVER_SILENCE = 5.0  # a live server speaks every 1.25 s at least
BURST = 0.002  # a server sends a cycle's datagrams within about this time
BELL_PATIENCE = 0.02
LAST_WORDS = 1.0  # for the others to hear the final whistle too
LAST_JOBS = 10.0
THREAD_SWITCH = 20e-6
FLUSH_PERIOD = 1.0

FLUSH_ROUNDS = 128  # or after this many wake-ups, if that is sooner


class Pace(Enum):
    LOCKSTEP = auto()  # an embedded server, whose clock waits for every actor and job
    SYNCH = auto()  # synch_mode, on the wire
    REAL_TIME = auto()
    VIRTUAL = auto()  # real-time rules on a mock clock, which would not wait for a thread


class Ending(StrEnum):
    OVER = "over"
    STOPPED = "stopped"
    SERVER_GONE = "server_gone"
    NOBODY_LEFT = "nobody_left"  # all were sent off, or retired after crashes


# Shared, so that whichever of a process's teams ends last restores the first interval.
_earlier_switches: list[float] = []


@contextlib.contextmanager
def _prompt_thread_switches() -> Iterator[None]:
    """Keep a job's Python from delaying the players.

    They give up the GIL a hundred times in a cycle, and by default wait 5 ms to get it back.
    """
    _earlier_switches.append(sys.getswitchinterval())
    sys.setswitchinterval(THREAD_SWITCH)
    try:
        yield
    finally:
        sys.setswitchinterval(_earlier_switches.pop())


class Supervisor:
    """Drains the sockets for all the shells: one wake-up for a team costs far less than twelve."""

    def __init__(self, host: Host, recorder: Recorder, pace: Pace) -> None:
        self._host = host
        self._recorder = recorder
        self._pace = pace
        self._bus = Bus(lockstep=pace is Pace.LOCKSTEP)
        self._shells: list[Shell] = []
        self._by_endpoint: dict[Endpoint, Shell] = {}
        self._bell: Endpoint | None = None
        self._playing = trio.CancelScope()
        self._ending = Ending.STOPPED

    def add(self, actor: Actor, endpoint: Endpoint | None, early: Sequence[bytes] = ()) -> None:
        """Seat an actor. `early` are the datagrams that came with its handshake."""
        shell = Shell(actor, endpoint, self._recorder.new_journal(), self._bus, self._note_leaving)
        shell.uses_threads = self._pace is not Pace.VIRTUAL
        self._shells.append(shell)
        if endpoint is not None:
            self._by_endpoint[endpoint] = shell
        if early:
            shell.post(DATAGRAMS, b"\0".join(early))

    def overhear(self, kinds: Sequence[type], listener: Callable[[bytes], None]) -> None:
        """Pass the bus's messages of those classes to somebody who is not an actor."""
        self._bus.subscribe(kinds, listener)

    def use_as_bell(self, endpoint: Endpoint) -> None:
        """In `synch_mode`, sleep until `endpoint`, the last to be sent `(think)`, has got it."""
        if self._pace is Pace.SYNCH and len(self._by_endpoint) > 1:
            self._bell = endpoint

    @property
    def crashes(self) -> list[Crash]:
        crashes = (crash for shell in self._shells for crash in shell.crashes)
        return sorted(crashes, key=lambda crash: crash.cycle)

    async def run(self, on_ready: Callable[[], None]) -> Ending:
        """Calls `on_ready` once every actor has started."""
        async with trio.open_nursery() as nursery:
            for shell in self._shells:
                nursery.start_soon(shell.run, name=shell.actor.name)
            await self._settle()
            on_ready()
            with self._playing, _prompt_thread_switches():
                await self._pump()
            with trio.move_on_after(math.inf if self._pace is Pace.LOCKSTEP else LAST_JOBS):
                await self._settle()
            nursery.cancel_scope.cancel()
        return self._ending

    async def _pump(self) -> None:
        heard = flushed = trio.current_time()
        rounds = 0
        while True:
            arrived = self._deliver(await self._next_ready())
            now = trio.current_time()
            if arrived:
                heard = now
            elif self._pace is not Pace.LOCKSTEP and (
                now - heard > SERVER_SILENCE or all(each.peer_gone for each in self._by_endpoint)
            ):
                self._end(Ending.SERVER_GONE)
                return
            rounds += 1
            if rounds >= FLUSH_ROUNDS or now - flushed >= FLUSH_PERIOD:
                await trio.lowlevel.checkpoint()
                await trio.lowlevel.checkpoint()  # by now the commands have gone out
                self._recorder.flush()
                flushed, rounds = now, 0

    async def _next_ready(self) -> Sequence[Endpoint]:
        if self._pace is Pace.LOCKSTEP:
            ready = await self._host.ready()
            if self._bus.held:
                await self._settle()  # the server waits meanwhile, for the next `(done)`
            return ready
        if self._bell is not None and not self._bell.peer_gone:
            return await self._after_bell(self._bell)
        ready = ()
        with trio.move_on_after(FLUSH_PERIOD):
            ready = await self._host.ready()
            if self._pace is Pace.SYNCH:
                return ready
            await trio.sleep(BURST)
        return [*dict.fromkeys([*ready, *self._host.poll()])]

    async def _after_bell(self, bell: Endpoint) -> Sequence[Endpoint]:
        datagrams: list[bytes] = []
        try:
            with trio.move_on_after(BELL_PATIENCE):
                while THINK not in datagrams and not bell.peer_gone:
                    await bell.readable()
                    datagrams += bell.drain()
        finally:
            if datagrams:
                self._by_endpoint[bell].post(DATAGRAMS, b"\0".join(datagrams))
        return self._host.poll()

    def _deliver(self, ready: Sequence[Endpoint]) -> bool:
        arrived = False
        for endpoint in ready:
            if datagrams := endpoint.drain():
                self._by_endpoint[endpoint].post(DATAGRAMS, b"\0".join(datagrams))
                arrived = True
        return arrived

    async def _settle(self) -> None:
        """Wait until every message has been handled and every job that matters now is done."""
        while True:
            while busy := [shell for shell in self._shells if shell.busy]:
                await busy[0].until_idle()
            if not self._bus.held:
                return
            self._bus.release()

    def _note_leaving(self, all_over: bool) -> None:
        if all_over and self._ending is not Ending.OVER:
            self._ending = Ending.OVER
            self._playing.deadline = trio.current_time() + LAST_WORDS
        everybody = all(shell.has_left for shell in self._by_endpoint.values())
        if everybody or (all_over and self._pace is Pace.LOCKSTEP):
            self._end(Ending.NOBODY_LEFT)

    def _end(self, ending: Ending) -> None:
        if self._ending is not Ending.OVER:
            self._ending = ending
        self._playing.cancel()
