"""The trio task around one actor: it feeds it, records it, and restarts it after a crash."""

import logging
import math
from collections import deque
from collections.abc import Callable

import attrs
import trio

from touchline.runtime.actors.actor import Actor, Event, Job, feed
from touchline.runtime.actors.bus import Bus, encode
from touchline.runtime.errors import UserCodeError
from touchline.runtime.protocol.client.commands import DONE, THINK
from touchline.runtime.recording.journal import Journal
from touchline.runtime.transport.interface import Endpoint

logger = logging.getLogger(__name__)

# After this many restarts an actor is retired: its player stands still, and the rest play on.
MAX_RESTARTS = 20
# A full inbox drops its oldest input. An actor empties it at every turn, so only a flood fills it.
INBOX_CAPACITY = 4096

DATAGRAMS, SENT = Event.DATAGRAMS.value, Event.SENT.value  # enum look-ups are slow


@attrs.frozen
class Crash:
    actor: str
    cycle: int
    error: str
    restarted: bool


class Shell:
    """Also the actor's `Outbox`. The socket belongs to the shell, so it outlives a crash."""

    def __init__(
        self,
        actor: Actor,
        endpoint: Endpoint | None,
        journal: Journal,
        bus: Bus,
        on_leave: Callable[[bool], None],
    ) -> None:
        self.actor = actor
        self.endpoint = endpoint
        self.crashes: list[Crash] = []
        self.has_left = False
        self.uses_threads = True
        self._journal = journal
        self._bus = bus
        self._on_leave = on_leave
        self._inbox: deque[tuple[int, bytes]] = deque([(Event.START, b"")], INBOX_CAPACITY)
        self._retired = False
        self._last_sent = b""
        self._deadline = math.inf
        self._job: Job | None = None
        self._job_error: Exception | None = None
        self.job_is_running = False
        self._sleeper: trio.lowlevel.Task | None = None
        self._idle: trio.Event | None = None
        actor.outbox = self
        bus.subscribe(actor.subscriptions, lambda packed: self.post(Event.MESSAGE, packed))

    def post(self, event: int, payload: bytes) -> None:
        self._inbox.append((event, payload))
        if self._sleeper is not None:
            trio.lowlevel.reschedule(self._sleeper)
            self._sleeper = None

    @property
    def busy(self) -> bool:
        return self._sleeper is None or (self.job_is_running and self.actor.holds_clock)

    async def until_idle(self) -> None:
        """Wait until the actor has no input left and no job that holds the clock."""
        while self.busy:
            self._idle = self._idle or trio.Event()
            await self._idle.wait()

    async def run(self) -> None:
        inbox, task = self._inbox, trio.lowlevel.current_task()
        async with trio.open_nursery() as jobs:
            while True:
                while inbox:
                    self._step(*inbox.popleft())
                if self._job is not None:
                    jobs.start_soon(self._work, self._job)
                    self._job = None
                if self._idle is not None:
                    self._idle.set()
                    self._idle = None
                # Parking by hand costs a third of what a trio channel does.
                self._sleeper = task
                if self._deadline == math.inf:
                    await trio.lowlevel.wait_task_rescheduled(self._abort_sleep)
                    continue
                with trio.move_on_at(self._deadline) as timer:
                    await trio.lowlevel.wait_task_rescheduled(self._abort_sleep)
                if timer.cancelled_caught:
                    self._deadline = math.inf
                    inbox.append((Event.TIMER, b""))

    def send(self, datagram: bytes) -> None:
        assert self.endpoint is not None
        self.endpoint.send(datagram)
        self._last_sent = datagram
        self._journal.add(SENT, datagram)

    def publish(self, message: object) -> None:
        packed = encode(message)
        self._journal.add(Event.PUBLISHED, packed)
        self._bus.publish(self._journal.seat, type(message), packed)

    def set_timer(self, seconds: float | None) -> None:
        self._deadline = math.inf if seconds is None else trio.current_time() + seconds

    def start_job(self, job: Job) -> None:
        if self.job_is_running:
            raise RuntimeError("an actor runs one job at a time")
        self._job, self.job_is_running = job, True

    def leave(self, *, all_over: bool) -> None:
        self.has_left = True
        self._on_leave(all_over)

    def _abort_sleep(self, _raise_cancel: object) -> trio.lowlevel.Abort:
        self._sleeper = None
        return trio.lowlevel.Abort.SUCCEEDED

    async def _work(self, job: Job) -> None:
        try:
            if self.uses_threads:
                result = encode(await trio.to_thread.run_sync(job, abandon_on_cancel=True))
            else:
                result = encode(job())
        except Exception as error:
            result, self._job_error = b"", error
        self.post(Event.JOB_DONE, result)

    def _step(self, event: int, payload: bytes) -> None:
        self._last_sent = b""
        if self._retired:
            self.job_is_running = False
            self._stand_in(event, payload)
            return
        self._journal.add(event, payload)
        try:
            if event == DATAGRAMS:
                self.actor.on_datagrams(payload)
                return
            if event == Event.JOB_DONE:
                self.job_is_running = False
                if (error := self._job_error) is not None:
                    self._job_error = None
                    raise error
            feed(self.actor, event, payload)
        except Exception as error:
            self._stand_in(event, payload)
            self._recover(error)

    def _stand_in(self, event: int, payload: bytes) -> None:
        """Keep a server in `synch_mode` going. No replay repeats this, so it is not recorded."""
        waiting = event == DATAGRAMS and THINK in payload and not self._last_sent.endswith(DONE)
        if waiting and self.endpoint is not None:
            self.endpoint.send(DONE)

    def _recover(self, error: Exception) -> None:
        actor, restart = self.actor, len(self.crashes) < MAX_RESTARTS
        self.crashes.append(Crash(actor.name, actor.cycle, repr(error), restart))
        self._journal.add(Event.CRASHED, type(error).__name__.encode())
        sequel = "restarting it" if restart else f"retired after {MAX_RESTARTS} restarts"
        news = f"{actor.name} crashed at cycle {actor.cycle}; {sequel}"
        if isinstance(error, UserCodeError):
            logger.error("%s without your functions\n%s", news, error)
        else:
            logger.error(news, exc_info=error)
        self._deadline = math.inf
        if restart:
            self._inbox.appendleft((Event.RESTART, b""))
        else:
            self._retired = True
            self.leave(all_over=False)
